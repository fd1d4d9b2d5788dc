import errno
import json
import multiprocessing
import os
import random
import signal
import stat
import sys
import zipfile
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

import narrviz
from benchmarks.random_edits import EDITS, Aim
from narrviz import NarrvizError, files, storage
from narrviz.language.identities import keeping
from narrviz.storage import project_file

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("project.json"))


def with_json(**changes):
    def change(path):
        changed = json.dumps(contents(path) | changes)
        rewrite(path, lambda members: members.update({"project.json": changed}))

    return change


def with_a_shorter_text(path):
    with_json(document=contents(path)["document"] | {"text": "Orla"}, corrections=[])(path)


@pytest.fixture
def saved(story, tmp_path):
    story.set_speaker(story.analysis.speeches[0].start, "Orla")
    story.save(tmp_path / "story.narrviz")
    return story.path


@pytest.mark.parametrize("sample", ["screenplay", "story"])
def test_every_kind_of_edit_survives_saving(request, sample, tmp_path, write):
    project, chance = request.getfixturevalue(sample), random.Random(1)
    for edit in EDITS.values():
        with suppress(NarrvizError):
            edit(project, Aim(project.analysis, chance))
    text = project.state.document.text
    project.replace_source(write(text[: len(text) // 2]))
    assert project.state.waiting and project.analysis
    project.save(tmp_path / "work.narrviz")
    assert not project.modified
    assert narrviz.open(project.path).analysis == project.analysis


def test_a_project_of_the_first_format_opens_whole():
    project = narrviz.open(Path(__file__).parents[1] / "data" / "format-1.narrviz")
    analysis = project.analysis
    assert len({type(correction) for correction in project.state.corrections}) == 11
    assert project.state.waiting[0].quote == "Gone by morning."
    assert project.state.parameters.plot.story_lines == 2
    assert analysis.notes == {1: "Too slow"}
    assert analysis.plot.line_of(1).name == "B story"
    assert analysis.entities[analysis.speeches[0].speakers[0]].name == "Bram Tarn"


def test_a_project_opens_without_its_source_and_without_the_encoder(story, saved, monkeypatch):
    monkeypatch.setattr("onnxruntime.InferenceSession.run", lambda *_: pytest.fail("it ran"))
    moved = saved.parent / "elsewhere" / saved.name
    moved.parent.mkdir()
    assert narrviz.open(saved.rename(moved)).analysis.to_dict() == story.analysis.to_dict()


def test_the_file_holds_no_absolute_path_and_follows_none(write, tmp_path):
    project = narrviz.open(write("Orla swam."))
    project.save(tmp_path / "work.narrviz")
    assert str(tmp_path) not in zipfile.ZipFile(project.path).read("project.json").decode()
    assert narrviz.open(project.path).state.source == project.state.source
    with_json(source=["//host/share/work.txt", ""])(project.path)
    assert narrviz.open(project.path).state.source.path == ""


def test_the_folders_of_a_distant_source_are_not_given_away(write, tmp_path):
    project = narrviz.open(write("Orla swam.", "private/work.txt"))
    (folder := tmp_path / "shared" / "projects").mkdir(parents=True)
    project.save(folder / "work.narrviz")
    assert contents(project.path)["source"][0] == "work.txt"


def test_only_changed_parameters_are_saved_so_that_the_rest_follow_new_defaults(story, saved):
    story.set_parameters(scenes=7)
    story.save()
    assert contents(saved)["parameters"] == {"scenes": 7}


def test_a_file_that_unpacks_to_too_much_is_refused(saved, monkeypatch):
    monkeypatch.setattr(project_file, "MAX_UNPACKED_BYTES", saved.stat().st_size)
    with pytest.raises(NarrvizError, match="unpacks to more"):
        narrviz.open(saved)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:2000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: rewrite(path, lambda members: members.pop("project.json")), "damaged"),
        (with_json(glossary=[{"id": 3}]), "damaged"),
        (with_json(corrections=[["note", {"span": [0, 10**9], "text": ""}]]), "damaged"),
        (with_a_shorter_text, "damaged"),
        (with_json(lines=[{"id": "A", "name": "", "colour": "url(x)"}]), "damaged"),
        (with_json(glossary=[{"id": "a", "name": "", "type": "actor", "colour": "x"}]), "damaged"),
        (with_json(colours=[["actor:orla", "url(x)"]]), "damaged"),
        (with_json(format=99, written_by="9.0", document=0), "9.0, which is newer"),
    ],
)
def test_a_damaged_or_newer_file_is_explained_and_left_alone(saved, damage, message):
    damage(saved)
    before = saved.read_bytes()
    with pytest.raises(NarrvizError, match=message):
        narrviz.open(saved)
    assert saved.read_bytes() == before


def test_a_damaged_cache_costs_nothing_but_time(story, saved):
    rewrite(saved, lambda members: members.update({n: b"x" for n in members if "reading" in n}))
    assert narrviz.open(saved).analysis.to_dict() == story.analysis.to_dict()


def test_someone_elses_changes_are_not_overwritten_unasked(story, saved):
    other = narrviz.open(saved)
    other.set_note(0, "Theirs")
    other.save()
    with pytest.raises(storage.ChangedOnDisk):
        story.save()
    assert narrviz.open(saved).analysis.notes == {0: "Theirs"}
    story.save(overwrite=True)
    assert narrviz.open(saved).analysis.notes == {}


def test_a_project_is_saved_again_after_its_file_was_deleted(story, saved):
    saved.unlink()
    story.save()
    assert narrviz.open(saved).state.corrections == story.state.corrections


def test_a_file_that_is_named_for_saving_is_replaced(story, saved, write):
    story.save(other := write("An older attempt.", "other.narrviz"))
    assert narrviz.open(other).state.corrections == story.state.corrections


def test_the_source_is_never_written(write):
    source = write("Orla swam.")
    project = narrviz.open(source)
    for attempt in (project.save, project.export):
        with pytest.raises(NarrvizError):
            attempt(source)
    assert source.read_text() == "Orla swam."


@posix_only
def test_a_full_disk_leaves_the_earlier_project(story, saved):
    import resource

    earlier, limits = narrviz.open(saved).state, resource.getrlimit(resource.RLIMIT_FSIZE)
    story.set_note(0, "Later")
    resource.setrlimit(resource.RLIMIT_FSIZE, (saved.stat().st_size // 2, limits[1]))
    try:
        with pytest.raises(OSError) as failure:
            story.save()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert failure.value.errno == errno.EFBIG
    assert story.modified
    assert narrviz.open(saved).state == earlier
    assert [path.name for path in saved.parent.iterdir()] == [saved.name]


def save_until_killed(path, state, reading, lines):
    """Die, with no chance to tidy up, once so many lines of the saving code have run."""
    run, sources = count(), (project_file.__file__, files.__file__)

    def trace(frame, event, _):
        if event == "line" and next(run) == lines:
            signal.raise_signal(signal.SIGKILL)
        code = frame.f_code  # a comprehension's lines touch no file
        return trace if code.co_filename in sources and code.co_name.isidentifier() else None

    sys.settrace(trace)
    storage.write_project(path, state, reading)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_killed_at_any_line_of_saving_the_old_or_the_new_project_opens_whole(story, saved):
    old, earlier = narrviz.open(saved).state, saved.read_bytes()
    states, found = [old, replace(old, corrections=())], set()
    for lines in count():
        saved.write_bytes(earlier)
        saver = multiprocessing.get_context("fork").Process(
            target=save_until_killed, args=(saved, states[1], story.pipeline.reading, lines)
        )
        saver.start()
        saver.join()
        if saver.exitcode != -signal.SIGKILL:
            break
        state, reading = storage.read_project(saved)
        assert reading == story.pipeline.reading
        found.add(states.index(state))
    assert (saver.exitcode, found) == (0, {0, 1})


def test_the_new_project_is_on_disk_before_it_replaces_the_old(story, saved, monkeypatch):
    earlier, flushed = saved.read_bytes(), []
    monkeypatch.setattr(
        os, "fsync", lambda file: flushed.append((os.fstat(file).st_size, saved.read_bytes()))
    )
    story.set_note(0, "Later")
    story.save()
    assert (saved.stat().st_size, earlier) in flushed


@posix_only
def test_a_file_written_again_keeps_its_permissions_and_its_links(story, tmp_path):
    (real := tmp_path / "real.json").touch(mode=0o600)
    (link := tmp_path / "link.json").symlink_to(real)
    story.export(link)
    assert link.is_symlink() and real.stat().st_size
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@pytest.fixture
def identified(monkeypatch):
    """The titles of the works in which who is who is worked out."""
    calls, identify = [], keeping.identify
    monkeypatch.setattr(keeping, "identify", lambda *a: calls.append(a[0].title) or identify(*a))
    return calls


def test_who_is_who_is_saved_but_not_trusted_by_other_code(story, saved, identified, monkeypatch):
    expected = story.analysis.to_dict()
    identified.clear()
    assert narrviz.open(saved).analysis.to_dict() == expected
    assert not identified
    monkeypatch.setattr(keeping, "code_fingerprint", lambda: "a later version")
    assert narrviz.open(saved).analysis.to_dict() == expected
    assert identified == [story.state.document.title]
