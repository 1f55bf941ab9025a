from helpers import cells


def notices(corpus):
    return " ".join(corpus.provenance.notices)


def old_links(name, *roles):
    return [("a role", f'<vnrole vncls="{name}" vntheta="{role}"/>') for role in roles]


def test_roles_and_classes_of_verbnet_2_get_their_later_names(make):
    frames = make.frames(
        {"blend.01": old_links("22.1", "Patient1", "Patient2"), "cheer.01": old_links("31", "Cause", "Experiencer")}
    )
    verbnet = make.verbnet(
        {"mix-22.1": ("blend", "Patient Co-Patient"), "amuse-31.1": ("cheer", "Stimulus Experiencer")}
    )
    converted = make.corpus(["blend.01 ARG0 ARG1", "cheer.01 ARG0"], frames, verbnet).convert()
    assert cells(converted, "verbnet_class", "verbnet") == [
        ("22.1", "Patient"),
        ("22.1", "Co-Patient"),
        ("31.1", "Stimulus"),
    ]
    assert "3 from frames-1 (VerbNet 2.1); the loaded VerbNet is 3.3" in notices(converted)


def test_spellings_follow_the_annotations_before_verbnet(make):
    files = make.xml({"prod.01": {"59": "0=Cause"}}), make.verbnet({"force-59.1": ("prod", "Causer")})
    columns = ("verbnet_class", "verbnet")
    assert cells(make.corpus(["prod.01 ARG0"], *files).convert(), *columns) == [("59.1", "Causer")]
    beside = make.corpus(["prod.01 ARG0", "goad.01@59 ARG0=Cause"], *files)
    assert cells(beside.convert(), *columns)[0] == ("59", "Cause")


def test_one_version_needs_no_notice_and_notices_do_not_pile_up(make):
    files = make.json({"hand.01": {"13.1": "0=Agent"}}), make.xml({"doze.01": {"40.4": "0=Agent"}})
    verbnet = make.verbnet({"give-13.1": ("hand", "Agent"), "snooze-40.4": ("doze", "Agent")})
    corpus = make.corpus(["hand.01 ARG0", "doze.01 ARG0"], *files, verbnet)
    twice = corpus.convert().convert(policy="first")
    assert notices(twice).count("are mixed") == 1 and "1 from semlink-xml (VerbNet 3.2)" in notices(twice)
    assert twice.convert(maps=["semlink-2"]).provenance.notices == ()


def test_a_map_for_other_frames_is_announced(make):
    files = make.json({"hand.01": {"13.1": "0=Agent"}}), make.frames({"hand.01": ["giver"]})
    said = notices(make.corpus(["hand.01 ARG0"], *files).convert())
    assert "semlink-2 was written for the rolesets of PropBank 3.1" in said and "PropBank I" in said


def test_links_for_the_loaded_verbnet_come_first(make):
    link = '<rolelink class="begin-55.1" resource="VerbNet" version="verbnet{}">{}</rolelink>'
    links = f"<rolelinks>{link.format('3.4', 'eventuality')}{link.format('3.3', 'theme')}</rolelinks>"
    corpus = make.corpus(["start.01 ARG0"], make.frames({"start.01": [("what starts", links)]}))
    assert cells(corpus.convert(), "verbnet") == ["Eventuality"]
    assert cells(corpus.join(make.verbnet({"begin-55.1": ("start", "Theme")})).convert(), "verbnet") == ["Theme"]


def test_a_particle_verb_is_found_under_either_id_unless_both_exist(make):
    typemap = make.xml({"hand.07": {"13.1": "0=Agent"}, "break.01": {"45.1": "0=Agent"}})
    frames = make.frames({"hand_over.07": ["giver"], "break.01": ["breaker"], "break_even.01": ["trader"]})
    converted = make.corpus(["hand_over.07 ARG0", "break_even.01 ARG0"], typemap, frames).convert()
    assert cells(converted, "verbnet") == ["Agent", None]


def test_a_misspelt_role_is_not_used(make):
    converted = make.corpus(["hand.01 ARG0 ARG1"], make.xml({"hand.01": {"13.1": "0=Agent 1=Thmee"}})).convert()
    assert cells(converted, "verbnet") == ["Agent", None]
    assert "no VerbNet role were not used (1)" in notices(converted)


def test_old_names_in_annotations_are_kept_announced_and_scored_as_the_new(make):
    corpus = make.corpus(["blend.01 ARG1=Patient1 ARG2"], make.xml({"blend.01": {"22.1": "1=Patient 2=Co-Patient"}}))
    assert cells(corpus.convert(), "verbnet") == ["Patient1", "Co-Patient"]
    assert "2.1's names (Patient1)" in notices(corpus.convert())
    assert corpus.score_conversion().accuracy == 1


def test_a_notice_says_that_a_version_is_guessed_and_how_to_state_it(make):
    typemap, verbnet = make.xml({"hand.01": {"13.1": "0=Agent"}}), make.verbnet({"give-13.1": ("hand", "Agent")})
    corpus = make.corpus(["hand.01 ARG0"], typemap)
    assert "guesses: VerbNet 3.3." in (said := notices(corpus.join(verbnet).convert()))
    assert "version=" in said and "--lexicon-version" in said
    assert "guess" not in (said := notices(corpus.join(verbnet, version="3.3").convert())) and "mixed" in said
    assert notices(corpus.join(verbnet, version="3.2").convert()) == ""


def test_frames_of_any_release_are_a_published_map(make):
    frames, typemap = make.frames({"hand.01": old_links("13.1", "Source")}), make.xml({"hand.01": {"13.1": "0=Agent"}})
    for release, verbnet in (("2.1.5", "3.2"), ("4", None)):
        corpus = make.corpus(["hand.01 ARG0"]).join(frames, version=release)
        assert cells(corpus.convert(), "verbnet", "verbnet_map") == [("Source", f"frames-{release}")]
        assert corpus.lookup("hand.01")["version"].fillna("").tolist() == [verbnet or ""]
        assert cells(corpus.join(typemap).convert(), "verbnet_map") == ["semlink-xml"]
