import errno
import os
import stat
from pathlib import Path

import pytest
from helpers import FORMATS

from rolealign import Corpus, RoleAlignError
from rolealign.base import paths

unix = pytest.mark.skipif(os.name == "nt", reason="needs Unix permissions, links or pipes")


def write(path, text="new"):
    with paths.replacing(path) as partial:
        partial.write_text(text)


@pytest.fixture
def old(tmp_path):
    (path := tmp_path / "out.csv").write_text("old")
    return path


@unix
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666, 0o755])
def test_a_replaced_file_keeps_its_permissions_and_is_private_meanwhile(old, mode):
    old.chmod(mode)
    with paths.replacing(old) as partial:
        partial.write_text("new")
        assert stat.S_IMODE(partial.stat().st_mode) == 0o600
    assert (old.read_text(), stat.S_IMODE(old.stat().st_mode)) == ("new", mode)


def test_a_new_file_has_the_usual_permissions_and_may_have_the_longest_name(old):
    write(path := old.with_name("é" * 50 + "a" * 50 * (1 if os.name == "nt" else 3)))
    assert path.stat().st_mode == old.stat().st_mode


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(RoleAlignError, match=r"out\.csv: is read-only"):
        write(old)
    assert old.read_text() == "old"


@unix
def test_a_link_stays_a_link_and_a_pipe_a_pipe(old, tmp_path):
    (link := tmp_path / "link").symlink_to(old)
    write(link)
    assert link.is_symlink() and old.read_text() == "new"
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(RoleAlignError, match="pipe or a device"):
        write(pipe)
    with pytest.raises(RoleAlignError, match="pipe or a device"):
        Corpus.read(pipe)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space"), RoleAlignError), (KeyboardInterrupt, KeyboardInterrupt)],
)
def test_a_failure_leaves_the_earlier_file_and_nothing_else(old, failure, raised):
    with pytest.raises(raised), paths.replacing(old) as partial:
        partial.write_text("half")
        raise failure
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_only_abandoned_partial_files_are_removed(old):
    elsewhere, stale, users = (
        old.with_name(name)
        for name in (".rolealign-00000000-1-00000001.part", ".rolealign-00000000-1-00000002.part", ".rolealign-my.part")
    )
    for path in (elsewhere, stale, users):
        path.touch()
    for path in (stale, users):
        os.utime(path, (0, 0))
    with paths.replacing(old) as in_use:
        write(old)
        assert set(old.parent.iterdir()) == {old, in_use, elsewhere, users}


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(paths, "_WINDOWS", True)
    monkeypatch.setattr(paths, "_PAUSES", (0, 0))


@pytest.mark.parametrize("name", ["con.csv", "AUX", "nul.tar.gz", "a:b.csv", "what?.csv", "a.csv."])
def test_a_name_that_windows_would_lose_is_refused_there(windows, tmp_path, name):
    write(tmp_path / "control.csv")
    with pytest.raises(RoleAlignError, match="Windows does not allow"):
        write(tmp_path / name)


def test_a_file_that_is_open_on_windows_is_waited_for_and_then_reported(windows, old, monkeypatch):
    replace, locked = Path.replace, [True] * 4

    def unless_locked(*paths):
        if locked and locked.pop():
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", unless_locked)
    with pytest.raises(RoleAlignError, match="open in another program"):
        write(old)
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]
    write(old)
    assert old.read_text() == "new"


@unix
@pytest.mark.parametrize("use", [Corpus.read, Corpus.open, write])
@pytest.mark.parametrize("path", ["~no-such-user/a.csv", "", "a\0.csv", "a" * 300, "loop", "."])
def test_a_path_that_leads_to_no_file_is_an_error(use, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("loop").symlink_to("loop")
    with pytest.raises(RoleAlignError):
        use(path)


def test_a_files_name_may_start_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("~mine.prop").write_bytes((FORMATS / "prop.txt").read_bytes())
    assert len(Corpus.read("~mine.prop")) == 9
