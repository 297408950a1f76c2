#!/usr/bin/env python3
"""Checks a table of exact counts at 1, 2 and 16 threads, and times the two largest.

The table has the columns case, puzzle and solutions. Times are nanoseconds for each solution.
"""

import argparse
import csv
import subprocess
import tempfile
from pathlib import Path

from answers import WrongAnswer
from timing import Contender, build_gridmill, build_peer, print_header, print_row, race


def measure(row: dict[str, str], gridmill: str, peer: str, output: Path, rounds: int) -> list[str]:
    solutions = int(row["solutions"])

    def check(path: Path) -> None:
        if path.read_text() != f"{solutions}\n":
            raise WrongAnswer(f"{row['case']}: counted {path.read_text()}")

    commands = {
        "one": [gridmill, "count", "-q", "-j1"],
        "two": [gridmill, "count", "-q", "-j2"],
        "crate": [peer, "count"],
    }
    contenders = {
        name: Contender([*command, row["puzzle"]], output, solutions, check)
        for name, command in commands.items()
    }
    best = race(contenders | {"pair": contenders["one"].twice()}, rounds)
    times = [f"{best[name] * 1000:.0f}" for name in ("crate", "one")]
    ratios = [best["crate"] / best["one"], best["one"] / best["two"], best["one"] / best["pair"]]
    return [f"{solutions:,}", *times, *(f"{ratio:.2f}x" for ratio in ratios)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each; 0 only checks")
    args = parser.parse_args()
    with args.table.open(newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    gridmill = build_gridmill()
    for threads in (1, 2, 16):
        command = [gridmill, "count", "-q", f"-j{threads}", *(row["puzzle"] for row in rows)]
        if subprocess.check_output(command, text=True).split() != [r["solutions"] for r in rows]:
            raise WrongAnswer(f"a count is wrong on {threads} threads")
        print(f"-j{threads}: all {len(rows)} counts are right")
    if args.rounds > 0:
        peer = build_peer()
        print_header("Solutions", "`sudoku`", "gridmill", "Lead", "2 threads", "2 processes")
        with tempfile.TemporaryDirectory() as scratch:
            for row in sorted(rows, key=lambda row: int(row["solutions"]))[-2:]:
                print_row(measure(row, gridmill, peer, Path(scratch) / "out.txt", args.rounds))


if __name__ == "__main__":
    main()
