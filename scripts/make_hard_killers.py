#!/usr/bin/env python3
"""Prints killers that take long to solve, as datasets/hard-killers.txt holds them.

A random grid is divided into a few large cages that cross the borders of the boxes. While there is
another solution, cells change their cages until no other that is known fits. Random changes, mended
in the same way, are then kept if the search grows. A killer takes some minutes.
"""

import argparse
import json
import math
import random
import subprocess
from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from typing import Any

from timing import build_gridmill

Cage = frozenset[int]

CAGES = 17

# The changes after which a grid is dropped, and after which the last unique killer is taken again.
MOST_CHANGES = 4000
MOST_MENDING = 6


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
    return min(len(boxes), 3) - math.pow(abs(len(cage) - 5), 1.5)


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


def make(gridmill: str, seed: int, wanted: int) -> str | None:
    """The link of a killer that needs so many guesses, if this seed leads to one."""
    [grid] = rows(gridmill, f"generate -n 1 --seed {seed}", "")
    solution, rng = grid["solution"], random.Random(seed)
    cages = [frozenset([cell]) for cell in range(81)]
    rivals: list[str] = []

    def best_change(joins: bool) -> list[Cage]:
        def worth(tried: list[Cage]) -> float:
            return sum(map(merit, tried)) - 4 * sum(fits(it, tried, solution) for it in rivals)

        return max(changes(cages, solution, rng, joins), key=worth, default=cages)

    for joins in [True] * (81 - CAGES) + [False] * 300:
        cages = best_change(joins)
    best, most, mending = cages, 0, 0
    for _ in range(MOST_CHANGES):
        mending += 1
        if most and mending > MOST_MENDING:
            cages, mending = next(changes(best, solution, rng, joins=False)), 0
        if not any(fits(rival, cages, solution) for rival in rivals):
            puzzle = as_fpuzzles(cages, solution)
            [row] = rows(gridmill, "solve --columns status,guesses,link", puzzle)
            if row["status"] == "unique":
                if row["guesses"] >= wanted:
                    return str(row["link"])
                # A slightly easier one may lead further.
                if row["guesses"] > 0.8 * most:
                    best, most = cages, max(most, row["guesses"])
                mending = MOST_MENDING
                continue
            found = (it["solution"] for it in rows(gridmill, "count --list --limit 2", puzzle))
            rivals = [it for it in found if it != solution] + rivals[:40]
        cages = best_change(joins=False)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=3)
    parser.add_argument("--guesses", type=int, default=30_000)
    arguments = parser.parse_args()
    gridmill = build_gridmill()
    made = (make(gridmill, seed, arguments.guesses) for seed in count(1))
    for link in islice(filter(None, made), arguments.count):
        print(link, flush=True)


if __name__ == "__main__":
    main()
