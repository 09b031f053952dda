from functools import partial

import pytest

from statecharts.viewer.idle_queue import IdleQueue


@pytest.mark.parametrize(
    ("frames", "expected"),
    [
        ("...", ["a", "b", ""]),
        ("T.T.", ["", "a", "", "b"]),
        ("TTTT", ["", "a", "", "b"]),
    ],
    ids=["no ticks", "a tick in every other frame", "a tick in every frame"],
)
def test_jobs_take_turns_in_order_and_once_each(frames, expected):
    queue, done, seen = IdleQueue(), [], []
    first, second = (partial(done.append, name) for name in "ab")
    for job in (first, second, first):
        queue.add(job)
    for frame in frames:
        queue.run_next(is_busy=frame == "T")
        seen.append("".join(done))
        done.clear()
    assert seen == expected
