#!/usr/bin/env python3
"""Prints killers that take long to solve, as datasets/hard-killers.txt holds them.

A random grid is divided into a few large cages. While the puzzle has another solution, cells change
their cages until no other that is known fits. A killer is kept if it needs enough guesses.
"""

import argparse
import json
import random
import subprocess
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, count, islice
from typing import Any

from timing import build_gridmill

Cage = frozenset[int]

# A grid is dropped once it has shown so many other solutions.
MOST_RIVALS = 200

# For a number of cells and a sum, the sets of digits that fit.
WAYS = Counter(
    (size, sum(digits)) for size in range(1, 10) for digits in combinations(range(1, 10), size)
)


def neighbours(cell: int) -> Iterator[int]:
    row, column = divmod(cell, 9)
    near = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return (9 * row + column for row, column in near if 0 <= row < 9 and 0 <= column < 9)


def is_cage(cells: Cage, solution: str) -> bool:
    reached = {min(cells)}
    for _ in cells:
        reached |= {near for cell in reached for near in neighbours(cell)} & cells
    return reached == cells and len({solution[cell] for cell in cells}) == len(cells)


def changed(cages: list[Cage], solution: str, rng: random.Random, joins: bool) -> list[Cage]:
    """Joins two cages, or moves a cell to the next one."""
    while True:
        cell = rng.randrange(81)
        pair = (cell, rng.choice(list(neighbours(cell))))
        own, other = (next(cage for cage in cages if it in cage) for it in pair)
        new = [own | other] if joins else [own - {cell}, other | {cell}]
        if own != other and all(new) and all(is_cage(cage, solution) for cage in new):
            return [cage for cage in cages if cage not in (own, other)] + new


def openness(cages: list[Cage], solution: str) -> float:
    """High if every cage's sum can be made in many ways, so that little follows from any."""
    ways = (WAYS[len(cage), sum(int(solution[cell]) for cell in cage)] for cage in cages)
    return -sum(1 / it for it in ways)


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
        return sum(int(digit) for digit in {grid[cell] for cell in cage})

    return all(total(rival, it) == total(solution, it) and is_cage(it, rival) for it in cages)


def make(gridmill: str, seed: int, cage_count: int) -> dict[str, Any] | None:
    """The row of a solved killer, if this seed leads to a unique one."""
    [grid] = rows(gridmill, f"generate -n 1 --seed {seed}", "")
    solution, rng = grid["solution"], random.Random(seed)
    cages = [frozenset([cell]) for cell in range(81)]
    rivals: set[str] = set()

    def best_change(joins: bool) -> list[Cage]:
        tries = [changed(cages, solution, rng, joins) for _ in range(30)]
        left = [sum(fits(rival, it, solution) for rival in rivals) for it in tries]
        fewest = [it for it, own in zip(tries, left, strict=True) if own == min(left)]
        return max(fewest, key=lambda it: openness(it, solution))

    while len(cages) > cage_count:
        cages = best_change(joins=True)
    for _ in range(200):
        cages = best_change(joins=False)
    while len(rivals) < MOST_RIVALS:
        puzzle = as_fpuzzles(cages, solution)
        found = {row["solution"] for row in rows(gridmill, "count --list --limit 4", puzzle)}
        if found == {solution}:
            return rows(gridmill, "solve --columns guesses,link", puzzle)[0]
        rivals |= found - {solution}
        while any(fits(rival, cages, solution) for rival in rivals):
            cages = best_change(joins=False)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=6)
    parser.add_argument("--cages", type=int, default=24)
    parser.add_argument("--guesses", type=int, default=30_000)
    arguments = parser.parse_args()
    gridmill = build_gridmill()
    made = (make(gridmill, seed, arguments.cages) for seed in count(1))
    hard = (row["link"] for row in made if row and row["guesses"] >= arguments.guesses)
    for link in islice(hard, arguments.count):
        print(link, flush=True)


if __name__ == "__main__":
    main()
