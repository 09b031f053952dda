"""Spreads the panes' slow refreshes over the frames that have time for them."""

from collections.abc import Callable


class IdleQueue:
    """One job runs in a frame, and in a frame that ran no tick if there are such frames.

    Together, a tick and the refreshes that it calls for would outlast their frame.
    """

    def __init__(self) -> None:
        self._jobs: dict[Callable[[], object], None] = {}
        self._was_put_off = False

    def add(self, job: Callable[[], object]) -> None:
        """A job that is already waiting keeps its place."""
        self._jobs[job] = None

    def run_next(self, is_busy: bool) -> None:
        """Call it once in each frame."""
        self._was_put_off = is_busy and bool(self._jobs) and not self._was_put_off
        if self._jobs and not self._was_put_off:
            self._run_oldest()

    def run_all(self) -> None:
        while self._jobs:
            self._run_oldest()

    def _run_oldest(self) -> None:
        job = next(iter(self._jobs))
        del self._jobs[job]
        job()
