#!/usr/bin/env python3
"""Checks every answer for a folder of puzzle files against its EXPECTED.tsv."""

import argparse
import subprocess
import sys
from collections import Counter
from pathlib import Path

from answers import PuzzleSet, WrongAnswer, check_digest, check_lines, load_sets
from timing import ROOT


def solve(binary: Path, source: str, *flags: str, puzzles: list[str] | None = None) -> str:
    command = [str(binary), "solve", "-q", *flags, source]
    return subprocess.check_output(command, input="\n".join(puzzles or []), text=True)


def check(binary: Path, puzzle_set: PuzzleSet, every: int) -> None:
    output = solve(binary, str(puzzle_set.path))
    statuses = check_lines(puzzle_set.puzzles, output, puzzle_set.counts)[::every]
    check_digest(output, puzzle_set.sha256)

    sample = puzzle_set.puzzles[::every]
    scalar = solve(binary, "-", "--engine", "scalar", puzzles=sample)
    if check_lines(sample, scalar, Counter(statuses)) != statuses:
        raise WrongAnswer("the engines disagree")
    portable = solve(binary, "-", "--backend", "portable", "-j3", puzzles=sample)
    if portable.splitlines() != output.splitlines()[::every]:
        raise WrongAnswer("the output depends on the backend or the thread count")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gridmill", type=Path, default=ROOT / "target/release/gridmill")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="slower engines get one puzzle in N"
    )
    args = parser.parse_args()
    for puzzle_set in load_sets(args.folder):
        try:
            check(args.gridmill, puzzle_set, args.every)
        except WrongAnswer as error:
            sys.exit(f"{puzzle_set.path}: {error}")
        print(f"{puzzle_set.path.name}: all {len(puzzle_set.puzzles)} answers are right")


if __name__ == "__main__":
    main()
