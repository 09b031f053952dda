"""Keeps Python's cycle collector out of work that makes many objects and no cycles to speak of."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_SELDOM = (20_000, 50, 100)


class collector_paused:
    """Not a generator, whose end would allocate: that starts a collection before the caller has
    dropped what it no longer needs."""

    def __enter__(self) -> None:
        self._was_collecting = gc.isenabled()
        gc.disable()

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self._was_collecting:
            gc.enable()


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """For work that is too long to pause it. Collecting would take a seventh of a search's time."""
    before = gc.get_threshold()
    gc.set_threshold(*_SELDOM)
    try:
        yield
    finally:
        if before != _SELDOM:  # Or else it is nested, or another thread will restore them.
            gc.set_threshold(*before)
