import os
from pathlib import Path

import pytest
from hypothesis import settings

from narrviz.model.resources import SAMPLES

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep settings, autosaves and logs out of the real user's folders."""
    monkeypatch.setenv("NARRVIZ_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def corpora():
    """The folder of real works, which is no part of the project."""
    default = Path(__file__).parents[2] / "shared" / "corpora"
    folder = Path(os.environ.get("NARRVIZ_CORPORA", default))
    if not folder.is_dir():
        pytest.skip("set NARRVIZ_CORPORA to a folder of corpora")
    return folder


@pytest.fixture(scope="session")
def screenplay_path():
    return SAMPLES / "the-night-ferry.fountain"


@pytest.fixture(scope="session")
def story_path():
    return SAMPLES / "the-orchard-wall.txt"


@pytest.fixture
def write(tmp_path):
    """Put a text in a file, and give its path."""

    def write_(text, name="work.txt"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write_


@pytest.fixture(scope="session")
def reopen():
    """Open a work afresh each time, but run the language model on it only once."""
    from narrviz.project import Project

    first = {}

    def reopen_(path):
        if path not in first:
            first[path] = Project.open(path)
            assert first[path].analysis
        return Project(first[path].state, first[path].pipeline.reading)

    return reopen_


@pytest.fixture
def screenplay(reopen, screenplay_path):
    return reopen(screenplay_path)


@pytest.fixture
def story(reopen, story_path):
    return reopen(story_path)
