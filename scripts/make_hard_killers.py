#!/usr/bin/env python3
"""Prints killers that take long to solve, as datasets/hard-killers.txt holds them.

A random grid is divided into a few large cages that cross the borders of the boxes. While there is
another solution, cells change their cages until no other that is known fits.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from typing import Any

from timing import build_gridmill

Cage = frozenset[int]

# A grid is dropped once it has shown so many other solutions.
MOST_RIVALS = 200


def neighbours(cell: int) -> Iterator[int]:
    row, column = divmod(cell, 9)
    near = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return (9 * row + column for row, column in near if 0 <= row < 9 and 0 <= column < 9)


def is_cage(cells: Cage, solution: str) -> bool:
    reached = {min(cells)}
    for _ in cells:
        reached |= {near for cell in reached for near in neighbours(cell)} & cells
    return reached == cells and len({solution[cell] for cell in cells}) == len(cells)


def changes(
    cages: list[Cage], solution: str, rng: random.Random, joins: bool
) -> Iterator[list[Cage]]:
    """Some ways to join two cages, or to move a cell to the next one."""
    for cell in rng.sample(range(81), 81):
        pair = (cell, rng.choice(list(neighbours(cell))))
        own, other = (next(cage for cage in cages if it in cage) for it in pair)
        new = [own | other] if joins else [own - {cell}, other | {cell}]
        if own != other and all(new) and all(is_cage(cage, solution) for cage in new):
            yield [cage for cage in cages if cage not in (own, other)] + new


@cache
def merit(cage: Cage) -> float:
    """Little follows from a cage of five cells in several boxes."""
    boxes = {(cell // 27, cell % 9 // 3) for cell in cage}
    return min(len(boxes), 3) - abs(len(cage) - 5) ** 1.5


def as_fpuzzles(cages: list[Cage], solution: str) -> str:
    killer = [
        {
            "cells": [f"R{cell // 9 + 1}C{cell % 9 + 1}" for cell in sorted(cage)],
            "value": str(sum(int(solution[cell]) for cell in cage)),
        }
        for cage in sorted(cages, key=min)
    ]
    return json.dumps({"size": 9, "grid": [[{}] * 9] * 9, "killercage": killer})


def rows(gridmill: str, arguments: str, puzzle: str) -> list[dict[str, Any]]:
    command = [gridmill, *arguments.split(), "--format", "jsonl", "--quiet"]
    done = subprocess.run(command, input=puzzle, text=True, capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def fits(rival: str, cages: list[Cage], solution: str) -> bool:
    def total(grid: str, cage: Cage) -> int:
        return sum(int(grid[cell]) for cell in cage)

    return all(total(rival, it) == total(solution, it) and is_cage(it, rival) for it in cages)


def make(gridmill: str, seed: int, cage_count: int) -> dict[str, Any] | None:
    """The row of a solved killer, if this seed leads to a unique one."""
    [grid] = rows(gridmill, f"generate -n 1 --seed {seed}", "")
    solution, rng = grid["solution"], random.Random(seed)
    cages = [frozenset([cell]) for cell in range(81)]
    rivals: set[str] = set()

    def best_change(joins: bool) -> list[Cage]:
        def worth(tried: list[Cage]) -> float:
            return sum(map(merit, tried)) - 4 * sum(fits(it, tried, solution) for it in rivals)

        return max(changes(cages, solution, rng, joins), key=worth, default=cages)

    for joins in [True] * (81 - cage_count) + [False] * 300:
        cages = best_change(joins)
    for _ in range(1000):
        if any(fits(rival, cages, solution) for rival in rivals):
            cages = best_change(joins=False)
            continue
        puzzle = as_fpuzzles(cages, solution)
        found = {row["solution"] for row in rows(gridmill, "count --list --limit 4", puzzle)}
        if found == {solution}:
            return rows(gridmill, "solve --columns guesses,link", puzzle)[0]
        rivals |= found - {solution}
        if len(rivals) > MOST_RIVALS:
            break
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=6)
    parser.add_argument("--cages", type=int, default=24)
    parser.add_argument("--guesses", type=int, default=30_000)
    arguments = parser.parse_args()
    gridmill = build_gridmill()
    made = (make(gridmill, seed, arguments.cages) for seed in count(1))
    hard = (it["link"] for it in made if it and it["guesses"] >= arguments.guesses)
    for link in islice(hard, arguments.count):
        print(link, flush=True)


if __name__ == "__main__":
    main()
