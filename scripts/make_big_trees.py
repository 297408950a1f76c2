#!/usr/bin/env python3
"""Prints pencilmark puzzles that take a long search, like those of datasets/big-trees.txt.

Each starts as a full grid, and is offered random candidates, of which it keeps those that leave it
with one solution. Such a puzzle gives deduction very little to start from.
"""

import random
import subprocess

from timing import build_gridmill

PUZZLES = 20
# Of the 729. More would make trees that take seconds to compare.
CANDIDATES_TRIED = 380


def run(command: list[str], boards: list[str]) -> list[str]:
    return subprocess.check_output(command, input="\n".join(boards), text=True).splitlines()


def with_candidate(marks: str, candidate: int) -> str:
    return f"{marks[:candidate]}{candidate % 9 + 1}{marks[candidate + 1 :]}"


def main() -> None:
    gridmill, rng = build_gridmill(), random.Random(1)
    grids = run([gridmill, "generate", "-q", "--grids", "-n", str(PUZZLES), "--seed", "6"], [])
    puzzles = [
        "".join(digit if digit == cell else "." for cell in grid for digit in "123456789")
        for grid in grids
    ]
    orders = [rng.sample(range(729), CANDIDATES_TRIED) for _ in puzzles]
    for candidates in zip(*orders, strict=True):
        wider = list(map(with_candidate, puzzles, candidates))
        counts = run([gridmill, "count", "-q", "--limit", "2"], wider)
        choices = zip(puzzles, wider, counts, strict=True)
        puzzles = [new if count == "1" else old for old, new, count in choices]
    print(*puzzles, sep="\n")


if __name__ == "__main__":
    main()
