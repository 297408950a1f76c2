#!/usr/bin/env python3
"""Prints gridmill's lead in generating puzzles, over the `sudoku` crate and qqwing (if on PATH).

Times are microseconds for each puzzle: the whole process, on one thread, writing to a file.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from answers import WrongAnswer
from timing import Contender, build_gridmill, build_peer, print_header, print_row, race


def measure(symmetry: str, gridmill: str, peer: str, output: Path, rounds: int) -> list[str]:
    def contender(command: list[str], count: int) -> Contender:
        def check(path: Path) -> None:
            """By the `sudoku` crate, which shares nothing with gridmill."""
            with path.open() as puzzles:
                lines = subprocess.check_output([peer, "solve"], stdin=puzzles).splitlines()
            if len(lines) != count or not all(line.isdigit() for line in lines):
                raise WrongAnswer(f"{command[0]} did not make {count} unique puzzles")

        return Contender([word.format(n=count) for word in command], output, count, check)

    ours = [gridmill, "generate", "-q", "-n", "{n}", "--seed", "1", "--symmetry", symmetry]
    contenders = {
        "one": contender([*ours, "-j1"], 100_000),
        "two": contender([*ours, "-j2"], 200_000),
        "crate": contender([peer, "generate", "{n}", symmetry], 8_000),
    }
    contenders["pair"] = contenders["one"].twice()
    if shutil.which("qqwing"):
        qqwing = ["qqwing", "--generate", "{n}", "--one-line", "--symmetry", symmetry]
        contenders["qqwing"] = contender(qqwing, 200)
    best = race(contenders, rounds)
    return [
        symmetry,
        f"{best['qqwing']:,.0f}" if "qqwing" in best else "-",
        f"{best['crate']:.0f}",
        f"{best['one']:.1f}",
        f"{best['crate'] / best['one']:.1f}x",
        f"{best['one'] / best['two']:.2f}x",
        f"{best['one'] / best['pair']:.2f}x",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each; the best counts")
    args = parser.parse_args()
    gridmill, peer = build_gridmill(), build_peer()
    print_header("Symmetry", "qqwing", "`sudoku`", "gridmill", "Lead", "2 threads", "2 processes")
    with tempfile.TemporaryDirectory() as scratch:
        for symmetry in ("none", "rotate180"):
            print_row(measure(symmetry, gridmill, peer, Path(scratch) / "out.txt", args.rounds))


if __name__ == "__main__":
    main()
