import errno
import json
import multiprocessing
import os
import random
import signal
import time
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

import narrviz
from benchmarks.random_edits import EDITS, Aim
from narrviz import NarrvizError, storage
from narrviz.language.identities import keeping

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


def rewrite(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def with_json(**changes):
    def change(members):
        members["project.json"] = json.dumps(json.loads(members["project.json"]) | changes)

    return change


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
    rewrite(project.path, with_json(source=["//host/share/work.txt", ""]))
    assert narrviz.open(project.path).state.source.path == ""


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:2000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: rewrite(path, lambda members: members.pop("project.json")), "damaged"),
        (lambda path: rewrite(path, with_json(glossary=[{"id": 3}])), "damaged"),
        (
            lambda path: rewrite(
                path, with_json(corrections=[["note", {"span": [0, 10**9], "text": ""}]])
            ),
            "damaged",
        ),
        (
            lambda path: rewrite(
                path, with_json(lines=[{"id": "A", "name": "", "colour": "url(x)"}])
            ),
            "damaged",
        ),
        (
            lambda path: rewrite(path, with_json(format=99, written_by="9.0", document=0)),
            "9.0, which is newer",
        ),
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


def save_forever(path, states, reading, started):
    started.set()
    while True:
        for state in states:
            storage.write_project(path, state, reading)


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_killed_while_saving_the_old_or_the_new_project_opens_whole(story, saved):
    new = narrviz.open(saved).state
    states = [replace(new, corrections=()), new]
    context, chance, found = multiprocessing.get_context("fork"), random.Random(0), set()
    for _ in range(100):
        started = context.Event()
        saver = context.Process(
            target=save_forever, args=(saved, states, story.pipeline.reading, started)
        )
        saver.start()
        started.wait()
        time.sleep(chance.uniform(0, 0.03))
        os.kill(saver.pid, signal.SIGKILL)
        saver.join()
        state, reading = storage.read_project(saved)
        assert reading == story.pipeline.reading
        found.add(states.index(state))
    assert found == {0, 1}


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
