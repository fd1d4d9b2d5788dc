"""Steps: pure functions that are cached on their inputs, report progress and can be cancelled.

Outside a `Cache.run` block a step is an ordinary function.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

from narrviz.model.arrays import same

P = ParamSpec("P")
T = TypeVar("T")

# Told what is being done and, if known, the share that is finished. It may raise `Cancelled`.
Progress = Callable[[str, float | None], None]

REMEMBERED_CALLS = 3


class Cancelled(Exception):
    """Raised by a `Progress` callback to abandon the run."""


class _Call(NamedTuple):
    inputs: tuple[Any, ...]
    result: Any


class Cache:
    """Each step's last few calls. For one thread at a time."""

    def __init__(self) -> None:
        self._calls: dict[object, deque[_Call]] = defaultdict(
            lambda: deque(maxlen=REMEMBERED_CALLS)
        )

    @contextmanager
    def run(self, progress: Progress | None = None) -> Iterator[None]:
        token = _current.set((self, progress))
        try:
            yield
        finally:
            _current.reset(token)

    def fetch(self, function: object, inputs: tuple[Any, ...], compute: Callable[[], T]) -> T:
        calls = self._calls[function]
        for index, call in enumerate(calls):
            if len(call.inputs) == len(inputs) and all(map(same, call.inputs, inputs)):
                del calls[index]
                result = call.result
                break
        else:
            result = compute()
            # An unchanged result keeps its identity, so later steps and panes see that at a glance.
            if calls and same(calls[0].result, result):
                result = calls[0].result
        calls.appendleft(_Call(inputs, result))
        return cast(T, result)


_current: ContextVar[tuple[Cache, Progress | None] | None] = ContextVar("run", default=None)


def report(doing: str, done: float | None = None) -> None:
    """Tell whoever waits how far the run has come, which is also their chance to cancel it."""
    _, progress = _current.get() or (None, None)
    if progress:
        progress(doing, done)


def step(doing: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Mark a pure function of immutable values as a step. `doing` is shown while it runs."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> T:
            def compute() -> T:
                report(doing)
                return function(*args, **kwargs)

            if (run := _current.get()) is None:
                return compute()
            return run[0].fetch(function, (*args, *kwargs, *kwargs.values()), compute)

        return cached

    return decorate
