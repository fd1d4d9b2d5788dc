import pytest

from narrviz.gui.app import sharing_with_workers
from narrviz.gui.session import Session
from narrviz.project import Project


@pytest.fixture(autouse=True)
def as_in_the_app(qapp):
    with sharing_with_workers():
        yield


@pytest.fixture
def settle(qtbot):
    """Wait until a session's panes show its latest state."""

    def wait(session):
        qtbot.waitUntil(lambda: not session.busy, timeout=120_000)
        return session.analysis

    return wait


@pytest.fixture
def session(qapp):
    """A session with nothing open. `session.failures` holds what it told the user."""
    session = Session()
    session.failures = []
    session.failed.connect(session.failures.append)
    yield session
    session.close()


@pytest.fixture
def load(session, settle, reopen, write):
    """Open a sample, or a text under a file name, in the session and return its analysis."""

    def open_(source, name="work.txt"):
        is_text = isinstance(source, str)
        session.show(Project.open(write(source, name)) if is_text else reopen(source))
        settle(session)
        assert not session.failures
        return session.analysis

    return open_


@pytest.fixture
def show(qtbot, session):
    """Make a pane of some class on the session, and show it."""

    def show_(pane_class, width=900, height=400):
        pane = pane_class(session)
        qtbot.addWidget(pane)
        pane.resize(width, height)
        pane.show()
        qtbot.waitExposed(pane)
        return pane

    return show_
