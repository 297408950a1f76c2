#!/usr/bin/env python3
"""Checks every answer for a folder of puzzle files against its EXPECTED.tsv."""

import argparse
import subprocess
import sys
from pathlib import Path

from answers import WrongAnswer, check_digest, check_lines, load_sets
from timing import ROOT


def solve(binary: Path, puzzles: Path, *flags: str) -> str:
    command = [str(binary), "solve", "-q", *flags, str(puzzles)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--gridmill", type=Path, default=ROOT / "target/release/gridmill")
    args = parser.parse_args()
    for puzzle_set in load_sets(args.folder):
        try:
            vector = solve(args.gridmill, puzzle_set.path)
            scalar = solve(args.gridmill, puzzle_set.path, "--engine", "scalar")
            statuses = []
            for output in (vector, scalar):
                statuses.append(check_lines(puzzle_set.puzzles, output, puzzle_set.counts))
                check_digest(output, puzzle_set.sha256)
            if statuses[0] != statuses[1]:
                raise WrongAnswer("the engines disagree")
            if solve(args.gridmill, puzzle_set.path, "--backend", "portable", "-j3") != vector:
                raise WrongAnswer("the output depends on the backend or the thread count")
        except WrongAnswer as error:
            sys.exit(f"{puzzle_set.path}: {error}")
        print(f"{puzzle_set.path.name}: all {len(puzzle_set.puzzles)} answers are right")


if __name__ == "__main__":
    main()
