#!/usr/bin/env python3
"""Prints killers that take long to solve, as datasets/hard-killers.txt holds them.

Each starts as a generated killer. Neighbouring cages are then joined, or a cell changes its cage,
as long as the solution stays unique and the search grows. It takes about a minute for each.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Iterator
from typing import Any

from timing import build_gridmill

Cage = frozenset[int]

# The changes that are tried at once, and the rounds without gain after which a killer is dropped.
TRIES = 24
PATIENCE = 25


def neighbours(cell: int) -> Iterator[int]:
    row, column = divmod(cell, 9)
    near = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return (9 * row + column for row, column in near if 0 <= row < 9 and 0 <= column < 9)


def is_cage(cells: Cage, solution: str) -> bool:
    reached = {min(cells)}
    for _ in cells:
        reached |= {near for cell in reached for near in neighbours(cell)} & cells
    return reached == cells and len({solution[cell] for cell in cells}) == len(cells)


def changed(cages: list[Cage], solution: str, rng: random.Random) -> list[Cage]:
    while True:
        cell = rng.randrange(81)
        pair = (cell, rng.choice(list(neighbours(cell))))
        own, other = (next(cage for cage in cages if it in cage) for it in pair)
        moved = own if rng.random() < 0.3 else frozenset([cell])
        new = [cage for cage in (own - moved, other | moved) if cage]
        if own != other and all(is_cage(cage, solution) for cage in new):
            return [cage for cage in cages if cage not in (own, other)] + new


def as_fpuzzles(cages: list[Cage], solution: str) -> str:
    killer = [
        {
            "cells": [f"R{cell // 9 + 1}C{cell % 9 + 1}" for cell in sorted(cage)],
            "value": str(sum(int(solution[cell]) for cell in cage)),
        }
        for cage in sorted(cages, key=min)
    ]
    return json.dumps({"size": 9, "grid": [[{}] * 9] * 9, "killercage": killer})


def rows(gridmill: str, arguments: str, lines: list[str]) -> list[dict[str, Any]]:
    command = [gridmill, *arguments.split(), "--format", "jsonl", "--quiet"]
    done = subprocess.run(command, input="\n".join(lines), text=True, capture_output=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def climb(gridmill: str, seed: int, wanted: int) -> str | None:
    """The link of a killer that needs so many guesses, if this seed leads to one."""
    [made] = rows(gridmill, f"generate -n 1 --seed {seed} --variant killer", [])
    solution, rng = made["solution"], random.Random(seed)
    cages = [
        frozenset(9 * int(name[1]) + int(name[3]) - 10 for name in cage["cells"])
        for cage in made["fpuzzles"]["killercage"]
    ]
    guesses, failures = 0, 0
    while failures < PATIENCE:
        tries = [changed(cages, solution, rng) for _ in range(TRIES)]
        puzzles = [as_fpuzzles(it, solution) for it in tries]
        solved = rows(gridmill, "solve --columns status,guesses,link", puzzles)
        unique = [it for it in zip(solved, tries, strict=True) if it[0]["status"] == "unique"]
        failures += 1
        for row, tried in unique:
            if row["guesses"] >= wanted:
                return str(row["link"])
            if row["guesses"] > guesses:
                guesses, cages, failures = row["guesses"], tried, 0
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=6)
    parser.add_argument("--guesses", type=int, default=100_000)
    arguments = parser.parse_args()
    gridmill, seed = build_gridmill(), 0
    for _ in range(arguments.count):
        link = None
        while link is None:
            seed += 1
            link = climb(gridmill, seed, arguments.guesses)
        print(link, flush=True)


if __name__ == "__main__":
    main()
