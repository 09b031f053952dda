"""What ten times the triangles, characters or ticks costs."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import statecharts
from characters import mario_run
from courses import course
from figures import Figure, seconds
from peers import Layout, write_chart


def _steps(simulation: statecharts.Simulation, ticks: int) -> None:
    for _ in range(ticks):
        simulation.step()


def _crowd(chart: statecharts.Chart, count: int, ticks: int = 0, crowds: int = 1) -> float:
    def create_and_run() -> None:
        for _ in range(crowds):
            for each in [statecharts.Simulation(chart, seed) for seed in range(count)]:
                _steps(each, ticks)

    return seconds(create_and_run, repeats=5) / crowds


def _peak_kilobytes(ticks: int) -> float:
    simulation = statecharts.Simulation(statecharts.load("pet"))
    _steps(simulation, 300_000)  # By now it has met nearly every configuration.
    tracemalloc.start()
    _steps(simulation, ticks)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def figures() -> Iterator[Figure]:
    pet = statecharts.load("pet")
    with tempfile.TemporaryDirectory() as folder:
        plain = statecharts.load(write_chart(Path(folder), Layout()))
    creation = _crowd(plain, 1000) * 1000
    work = "Creating 1,000 characters on the 230-state chart"
    yield Figure(work, f"{creation:.0f} ms", "50 ms", creation < 50)
    creation = _crowd(pet, 1000) * 1000
    yield Figure("Creating 1,000 pets", f"{creation:.0f} ms", "50 ms", creation < 50)
    cases: dict[str, tuple[Callable[[int], float], int]] = {
        "triangles: run Mario": (lambda n: seconds(mario_run(course(n), 5000)), 1000),
        # Each timing makes as many in all, or the best of the smaller would miss the collector.
        "characters: create and run": (lambda n: _crowd(plain, n, 30, 10_000 // n), 1000),
        "ticks: run the pet": (
            lambda n: seconds(lambda: _steps(statecharts.Simulation(pet), n)),
            50_000,
        ),
    }
    for work, (timed, size) in cases.items():
        ratio = timed(size * 10) / timed(size)
        yield Figure(f"{size * 10:,} against {size:,} {work}", f"{ratio:.1f}x", "12x", ratio <= 12)
    short, long = _peak_kilobytes(50_000), _peak_kilobytes(500_000)
    work = "Memory that the pet takes on over 50,000 and 500,000 more ticks"
    yield Figure(work, f"{short:.0f} kB; {long:.0f} kB", "flat: under 1 MB", long < 1000)
