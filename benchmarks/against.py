"""Measures this checkout against another, side by side, and checks that they compute the same.

uv run python benchmarks/against.py ../other-checkout

Each checkout runs in a process of its own, with this environment's dependencies. They take turns,
so that a change in the machine's speed affects both. The figure is the median of the turns' ratios
of CPU time.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any

from courses import wandering
from figures import Figure

AREAS = ("lawn", "poles", "quicksand", "platforms", "enemies", "lake", "carrying", "caps", "doors")
TICKS = 1000
PETS = 200


class CheckoutFinder:
    """Imports `statecharts` from a checkout, in place of the installed one."""

    def __init__(self, root: Path) -> None:
        self._folders = {"statecharts": root / "statecharts"} | {
            f"statecharts.{name}": root / name for name in ("schemas", "interpreter", "physics")
        }

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        folder = self._folders.get(name)
        return spec_from_file_location(name, folder / "__init__.py") if folder else None


def use_checkout(root: Path) -> None:
    sys.meta_path.insert(0, CheckoutFinder(root))


@cache
def _chart(name: str) -> Any:
    import statecharts

    return statecharts.load(name)


def _character(name: str, seed: int = 0, **start: Any) -> Any:
    import statecharts

    return statecharts.Simulation(_chart(name), seed, start=start)


@cache
def _mario_inputs(seed: int, are_checked: bool = True) -> list[Any]:
    convert = _chart("mario").world.Input.model_validate if are_checked else dict
    return [convert(each) for each in wandering(TICKS, seed)]


def play_mario(seed: int, are_checked: bool = True) -> object:
    mario = _character("mario", area=AREAS[seed], **_chart("mario").world.live_start)
    for controls in _mario_inputs(seed, are_checked):
        mario.step(controls)
    return mario.state, *map(float, (mario.world.x, mario.world.y, mario.world.z))


def steer_mario(seed: int) -> object:
    return play_mario(seed, are_checked=False)


def play_pet(seed: int) -> object:
    pet = _character("pet", seed)
    for _ in range(TICKS):
        pet.step()
    return pet.state, pet.world.x, pet.world.y


def create_pets(batch: int) -> object:
    pets = [_character("pet", batch * PETS + seed) for seed in range(PETS)]
    return [each.state for each in pets]


def timed(work: Callable[[], object]) -> tuple[float, object]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def take_turn(
    sides: list[Executor], works: list[Callable[[], object]]
) -> tuple[float, float, bool]:
    """Each side's seconds, and whether they agree. A pair of runs meets the same machine."""
    pairs = [[side.submit(timed, work).result() for side in sides] for work in works]
    ours, theirs = (sum(pair[side][0] for pair in pairs) for side in (0, 1))
    return ours, theirs, all(one[1] == other[1] for one, other in pairs)


def figures(sides: list[Executor], turns: int) -> Iterator[Figure]:
    for title, job, parts, size, target in [
        ("A tick of Mario on the playground", play_mario, len(AREAS), TICKS, 1.5),
        ("The same, with input given as mappings", steer_mario, len(AREAS), TICKS, 1.5),
        ("A tick of a lone pet", play_pet, 10, TICKS, 0),
        ("Creating a pet", create_pets, 3, PETS, 0),
    ]:
        works = [partial(job, part) for part in range(parts)]
        rounds = [take_turn(sides, works) for _ in range(turns)]
        here, there = (median(it[side] for it in rounds) / parts / size * 1e6 for side in (0, 1))
        speed = median(theirs / ours for ours, theirs, _ in rounds)
        is_same = all(agree for *_, agree in rounds)
        measured = f"{here:.1f} µs against {there:.1f} µs: {speed:.2f}x the speed"
        measured += "" if is_same else "; **the results differ**"
        yield Figure(title, measured, f"{target}x" if target else "", speed >= target)


def _process(root: Path) -> Executor:
    return ProcessPoolExecutor(1, get_context("spawn"), use_checkout, (root.resolve(),))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measures this checkout against another.")
    parser.add_argument("other", type=Path, help="the root of the other checkout")
    parser.add_argument("--turns", type=int, default=15, help="how often each runs each job")
    options = parser.parse_args()
    if not (options.other / "statecharts" / "__init__.py").is_file():
        parser.error(f"'{options.other}' is not a checkout of this project")
    if hasattr(os, "sched_setaffinity"):  # Two cores may not run at one speed.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| Work | Measured | Target |\n| --- | --- | --- |")
    with _process(Path(__file__).parents[1]) as ours, _process(options.other) as theirs:
        for figure in figures([ours, theirs], max(2, options.turns)):
            print(figure, flush=True)


if __name__ == "__main__":
    main()
