import hashlib
import io
import json
import zipfile
from dataclasses import replace

import pytest
import typer
from typer.testing import CliRunner

from rolealign import datasets
from rolealign.base.errors import RoleAlignError
from rolealign.datasets import downloads, resources

TEXT = b"one line of roles\n" * 9000
CLASSES = {"v2/a.xml": b"<a/>", "v2/b.xml": b"<b/>"}
PUBLISHED, STAND_IN = b"hello\n", b"nearly hello\n"
HELLO_BLOB = "ce013625030ba8dba906f756967f9e9ca394464a"  # echo hello | git hash-object --stdin


def sha(content):
    return hashlib.sha256(content).hexdigest()


def packed(files, top="repo-1234", method=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(f"{top}/{name}", content)
    return buffer.getvalue()


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@pytest.fixture(autouse=True)
def small_registry(mirror, monkeypatch):
    def entry(resource, path, content, digest, **more):
        (mirror.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (mirror.folder / path).write_bytes(content)
        about = (resource, resource.title(), "1", "CC0 [toy]", "Doe (2001)")
        return resources.PublishedFile(*about, path, f"{mirror.url}/publisher/{path}", digest, **more)

    listing = "".join(f"{sha(content)}  {name}\n" for name, content in CLASSES.items())
    whole = packed({"v1/a.xml": b"<old/>", "v2/old/c.xml": b"<c/>", "LICENSE": b"free", **CLASSES})
    archive = {"members": ("v2/*.xml",), "keep": ("LICENSE*",)}
    stand_in = {"stand_in": f"sha256:{sha(STAND_IN)}", "notice": "It was rebuilt."}
    known = [
        entry("roles", "r/roles.txt", TEXT, f"sha256:{sha(TEXT)}"),
        entry("classes", "c/classes.zip", whole, f"members:{sha(listing.encode())}", **archive),
        entry("train", "train.conllu", PUBLISHED, f"git-blob:{HELLO_BLOB}", **stand_in),
    ]
    monkeypatch.setattr(resources, "ENTRIES", known)
    monkeypatch.setitem(resources.RECIPES, "wsj", resources.Recipe(["roles", "classes"]))
    monkeypatch.setitem(resources.RECIPES, "ewt", resources.Recipe(["train"]))
    return known


def test_fetch_builds_the_layout_and_a_second_run_makes_no_request(mirror, cache, capsys):
    assert [file.status for file in datasets.fetch("wsj")] == ["downloaded", "downloaded"]
    assert files_in(cache) == ["c/classes.zip", "r/roles.txt"]
    assert (cache / "r/roles.txt").read_bytes() == TEXT
    printed = capsys.readouterr()
    assert "Roles 1. Licence: CC0 [toy]. Cite Doe (2001)." in printed.err
    assert printed.out == ""
    assert [file.status for file in datasets.fetch("wsj")] == ["present", "present"]
    assert datasets.locate("wsj", download=True).paths == (cache / "r/roles.txt", cache / "c/classes.zip")
    assert mirror.requests == ["r/roles.txt", "c/classes.zip"]


def test_nothing_is_requested_unless_asked_for(mirror):
    with pytest.raises(RoleAlignError, match="--download"):
        datasets.locate("wsj")
    assert datasets.fetch("sample") == ()
    assert mirror.requests == []


def test_without_a_mirror_the_registry_gives_the_address(mirror, small_registry, monkeypatch):
    small_registry[0] = replace(small_registry[0], url=f"{mirror.url}/elsewhere.txt")
    (mirror.folder / "elsewhere.txt").write_bytes(TEXT)
    monkeypatch.delenv("ROLEALIGN_MIRROR")
    datasets.fetch("roles")
    assert mirror.requests == ["elsewhere.txt"]


def test_an_archive_is_verified_by_its_members_and_cut_down_to_them(mirror, cache):
    first = datasets.fetch("classes")[0].path.read_bytes()
    names = zipfile.ZipFile(io.BytesIO(first)).namelist()
    assert names == ["classes/LICENSE", "classes/v2/a.xml", "classes/v2/b.xml"]
    repacked = packed({**dict(reversed(CLASSES.items())), "LICENSE": b"free"}, "other", zipfile.ZIP_DEFLATED)
    mirror.faults["c/classes.zip"] = [repacked]
    assert datasets.fetch("classes", force=True)[0].path.read_bytes() == first
    assert len(mirror.requests) == 2


@pytest.mark.parametrize(
    ("name", "fault", "reason", "tries"),
    [
        ("roles", 404, "answered 404", 1),
        ("roles", 503, "answered 503", 3),
        ("roles", "cut", "cut short", 3),
        ("roles", "cut, no length", "not the expected file", 3),
        ("roles", b"", "not the expected file", 3),
        ("roles", b"other roles", sha(b"other roles"), 3),
        ("classes", b"<html>Please sign in</html>", "not the expected file", 3),
        ("classes", "cut, no length", "not the expected file", 3),
        ("classes", packed(CLASSES | {"v2/a.xml": b"<changed/>"}), "not the expected file", 3),
        ("classes", packed(CLASSES | {"v2/extra.xml": b"<c/>"}), "not the expected file", 3),
        ("classes", packed({"v2/a.xml": b"<a/>"}), "not the expected file", 3),
        ("classes", packed(CLASSES | {"LICENSE": b"free"}).replace(b"free", b"fr??"), "damaged", 3),
        ("train", b"a third version\n", "not the expected file", 3),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else None,
)
def test_a_failed_download_says_why_and_leaves_nothing(mirror, cache, name, fault, reason, tries):
    (entry,) = resources.select(name)
    mirror.faults[entry.path] = [fault] * 3
    with pytest.raises(RoleAlignError, match=reason) as caught:
        datasets.fetch(name)
    assert f"{mirror.url}/{entry.path}" in str(caught.value)
    assert len(mirror.requests) == tries
    assert files_in(cache) == []


@pytest.mark.parametrize("faults", [[500, "cut"], [429, b"garbled"]])
def test_a_passing_fault_is_retried(mirror, faults):
    mirror.faults["r/roles.txt"] = list(faults)
    assert datasets.fetch("roles", progress=True)[0].path.read_bytes() == TEXT
    assert len(mirror.requests) == 3


@pytest.mark.parametrize("faults", [[500, "cut", 503], ["cut", 500, 503], [b"garbled", 429, "cut"], [503, 503, "cut"]])
def test_faults_of_every_kind_share_the_three_tries(mirror, faults):
    mirror.faults["r/roles.txt"] = list(faults)
    with pytest.raises(RoleAlignError, match="could not download"):
        datasets.fetch("roles")
    assert len(mirror.requests) == 3


def test_a_silent_server_is_given_up_on(mirror, monkeypatch):
    monkeypatch.setattr(downloads, "_TIMEOUT", 0.05)
    mirror.faults["r/roles.txt"] = ["silent"] * 3
    with pytest.raises(RoleAlignError, match="no answer"):
        datasets.fetch("roles")


def test_an_interruption_leaves_nothing(cache, monkeypatch):
    def interrupted(chunks, *_, **__):
        yield next(chunks)
        assert not (cache / "r/roles.txt").exists()
        raise KeyboardInterrupt

    monkeypatch.setattr(downloads, "track", interrupted)
    with pytest.raises(KeyboardInterrupt):
        datasets.fetch("roles")
    assert files_in(cache) == []


def test_a_run_after_a_failure_gets_only_the_rest(mirror):
    mirror.faults["c/classes.zip"] = [404]
    with pytest.raises(RoleAlignError):
        datasets.locate("wsj", download=True)
    assert [file.status for file in datasets.fetch("wsj")] == ["present", "downloaded"]


def test_an_own_copy_is_used_as_it_is_until_a_forced_download_succeeds(mirror, cache):
    own = cache / "r/roles.txt"
    own.parent.mkdir(parents=True)
    own.write_bytes(b"mine")
    (file,) = datasets.fetch("roles")
    assert (file.status, file.digest, mirror.requests) == ("own", f"sha256:{sha(b'mine')}", [])
    assert "not the published file" in file.notice
    mirror.faults["r/roles.txt"] = ["cut"] * 3
    with pytest.raises(RoleAlignError):
        datasets.fetch("roles", force=True)
    assert own.read_bytes() == b"mine"
    datasets.fetch("roles", force=True)
    assert own.read_bytes() == TEXT


def test_a_named_folder_gets_every_file_and_serves_as_the_data_folder(mirror, cache, tmp_path, monkeypatch):
    monkeypatch.setenv("ROLEALIGN_DATA", str(mirror.folder))
    assert [file.status for file in datasets.fetch("wsj")] == ["present", "present"]
    datasets.fetch("wsj", to=tmp_path / "new")
    monkeypatch.setenv("ROLEALIGN_DATA", str(tmp_path / "new"))
    assert all(path.is_relative_to(tmp_path / "new") for path in datasets.locate("wsj").paths)
    assert not cache.exists()


def test_a_folder_that_cannot_be_written_is_reported_before_any_request(mirror, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RoleAlignError, match="cannot be written"):
        datasets.fetch("wsj", to=tmp_path / "file")
    assert mirror.requests == []


def test_only_the_published_training_file_goes_without_a_notice(mirror, cache):
    assert datasets.locate("ewt", download=True).notices == ()
    mirror.faults["train.conllu"] = [STAND_IN]
    (file,) = datasets.fetch("ewt", force=True)
    assert file.notice.endswith("It was rebuilt.")
    assert datasets.locate("ewt").notices == (file.notice,)
    (cache / "train.conllu").write_bytes(b"mine")
    (notice,) = datasets.locate("ewt").notices
    assert "may differ" in notice
    assert "rebuilt" not in notice


@pytest.mark.parametrize("setting", ["/some/folder", "no-scheme", "http://", "http://127.0.0.1:port"])
def test_a_mirror_must_be_a_web_address(monkeypatch, setting):
    monkeypatch.setenv("ROLEALIGN_MIRROR", setting)
    with pytest.raises(RoleAlignError, match="ROLEALIGN_MIRROR must be"):
        datasets.fetch("wsj")


@pytest.mark.parametrize("setting", ["me:sesame@127.0.0.1", "ftp://me:sesame@127.0.0.1", "http://me:sesame/@127.0.0.1"])
def test_a_malformed_mirrors_password_is_not_printed(monkeypatch, setting):
    monkeypatch.setenv("ROLEALIGN_MIRROR", setting)
    with pytest.raises(RoleAlignError, match="ROLEALIGN_MIRROR must be") as caught:
        datasets.fetch("wsj")
    assert "sesame" not in str(caught.value)


def test_a_mirrors_password_is_not_printed(mirror, monkeypatch, capsys):
    monkeypatch.setenv("ROLEALIGN_MIRROR", mirror.url.replace("//", "//me:sesame@") + "/absent")
    with pytest.raises(RoleAlignError, match=r"/absent/r/roles\.txt") as caught:
        datasets.fetch("wsj")
    assert "sesame" not in f"{caught.value} {capsys.readouterr().err}"


def test_the_command_prints_results_apart_from_progress(tmp_path):
    from rolealign.cli.info import fetch

    app = typer.Typer()
    app.command()(fetch)
    folder = tmp_path / "[bold] data"
    result = CliRunner().invoke(app, ["wsj", "--to", str(folder), "--json"])
    assert [file["status"] for file in json.loads(result.stdout)["files"]] == ["downloaded", "downloaded"]
    assert "Licence: CC0 [toy]" in result.stderr
    (folder / "r/roles.txt").write_text("mine")
    result = CliRunner().invoke(app, ["wsj", "sample", "wsj", "--to", str(folder)])
    assert [line.split()[0] for line in result.stdout.splitlines()] == ["own", "present"]
    assert str(folder / "r/roles.txt") in result.stdout
    assert "--force" in result.stderr
