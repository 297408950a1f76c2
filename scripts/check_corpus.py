#!/usr/bin/env python3
"""Checks canon, dedup, split and augment on a table of puzzles and their row-minlex forms.

The split and the copies are worked out here as tests/stored/README.md describes them.
"""

import argparse
import csv
import itertools
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import ROOT

WORD = 2**64
TRANSFORMS = 2 * 1296 * 1296 * 362_880
ORDERS_OF_THREE = list(itertools.permutations(range(3)))


def splitmix(state: int) -> Iterator[int]:
    while True:
        state = (state + 0x9E3779B97F4A7C15) % WORD
        word = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % WORD
        word = (word ^ word >> 27) * 0x94D049BB133111EB % WORD
        yield word ^ word >> 31


def absorb(state: int, numbers: list[int]) -> int:
    for number in numbers:
        state = next(splitmix(state ^ number))
    return state


def part_of(form: str, seed: int, weights: dict[str, int]) -> str:
    rows = [int(form[start : start + 9].replace(".", "0")) for start in range(0, 81, 9)]
    point = absorb(seed, rows) * sum(weights.values()) // WORD
    ends = zip(weights, itertools.accumulate(weights.values()), strict=True)
    return next(name for name, end in ends if point < end)


def copy_of(puzzle: str, seed: int, record: int, copy: int) -> str:
    draws = (word >> 23 for word in splitmix(absorb(0, [seed, record, copy])))
    number = next(draw for draw in draws if draw < TRANSFORMS)

    def choose(options: int) -> int:
        nonlocal number
        number, choice = divmod(number, options)
        return choice

    def line_order() -> list[int]:
        groups, *within = (ORDERS_OF_THREE[choose(6)] for _ in range(4))
        return [3 * groups[place // 3] + within[place // 3][place % 3] for place in range(9)]

    transposes, rows, columns = choose(2), line_order(), line_order()
    labels = list(".123456789")
    for last in range(9, 1, -1):
        other = 1 + choose(last)
        labels[last], labels[other] = labels[other], labels[last]
    cells = (puzzle[c * 9 + r if transposes else r * 9 + c] for r in rows for c in columns)
    return "".join(labels[int(cell.replace(".", "0"))] for cell in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="with the columns puzzle and minlex")
    parser.add_argument("--gridmill", type=Path, default=ROOT / "target/release/gridmill")
    args = parser.parse_args()
    with args.table.open(newline="") as table:
        forms = {row["puzzle"]: row["minlex"] for row in csv.DictReader(table, delimiter="\t")}

    def run(puzzles: list[str], *arguments: str) -> list[str]:
        command = [str(args.gridmill), *arguments, "-q"]
        return subprocess.check_output(command, input="\n".join(puzzles), text=True).splitlines()

    def check(what: str, found: list[str], expected: list[str]) -> None:
        if found != expected or not expected:
            sys.exit(f"{args.table}: {what} is wrong")
        print(f"{what}: all {len(expected)} records are right")

    puzzles = list(forms)
    copies = {
        copy_of(puzzle, 5, record, copy): forms[puzzle]
        for record, puzzle in enumerate(puzzles)
        for copy in range(10)
    }
    check("augment", run(puzzles, "augment", "--copies", "10", "--seed", "5"), list(copies))
    forms |= copies
    puzzles = list(forms)
    check("canon", run(puzzles, "canon"), list(forms.values()))
    firsts = {forms[puzzle]: puzzle for puzzle in reversed(puzzles)}
    check("dedup", run(puzzles, "dedup"), [p for p in puzzles if firsts[forms[p]] == p])
    weights = {"train": 8, "val": 1, "test": 1}
    with tempfile.TemporaryDirectory() as folder:
        split = ["split", "--by", "puzzle", "--parts", "train=8,val=1,test=1", "--seed", "3"]
        run(puzzles, *split, "-o", folder + "/{}")
        for name in weights:
            members = [p for p in puzzles if part_of(forms[p], 3, weights) == name]
            check(f"split, {name}", Path(folder, name).read_text().splitlines(), members)


if __name__ == "__main__":
    main()
