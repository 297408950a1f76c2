#!/usr/bin/env python3
"""Prints gridmill's lead in generating puzzles, over the `sudoku` crate and qqwing (if on PATH).

With --to-order it prints what --stop-at, --pattern, minimize and a PDF cost beside minimal puzzles.
Times are microseconds for each puzzle: the whole process, on one thread, writing to a file.
"""

import argparse
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from answers import WrongAnswer
from timing import (
    Contender,
    build_gridmill,
    build_peer,
    leads,
    print_header,
    print_row,
    race,
    usual_runs,
)

TITLES = ["Symmetry", "qqwing", "`sudoku`", "gridmill", "Lead", "AVX-512"]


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
        name: contender(command, 200_000 if name == "two" else 100_000)
        for name, command in usual_runs(ours).items()
    }
    contenders["crate"] = contender([peer, "generate", "{n}", symmetry], 8_000)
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
        *leads(best["crate"], best),
        f"{best['one'] / best['two']:.2f}x",
        f"{best['one'] / best['pair']:.2f}x",
    ]


def measure_orders(gridmill: str, folder: Path, count: int, rounds: int) -> None:
    generate = [gridmill, "generate", "-q", "-j1", "--seed", "1"]

    def saved(name: str, *options: str) -> Path:
        subprocess.run([*generate, *options, "-o", folder / name], check=True)
        return folder / name

    def contender(command: list[str], count: int, fits: Callable[[str], bool]) -> Contender:
        def check(path: Path) -> None:
            puzzles = path.read_text().splitlines()
            if len(puzzles) != count or not all(map(fits, puzzles)):
                raise WrongAnswer(f"{command} did not make {count} such puzzles")
            subprocess.run([gridmill, "verify", "-q", path], check=True)

        return Contender(command, folder / "out.txt", count, check)

    def with_clues(command: list[str], fewest: int, most: int) -> Contender:
        return contender(command, count, lambda puzzle: fewest <= 81 - puzzle.count(".") <= most)

    def on_pattern(pattern: str) -> Contender:
        def fits(puzzle: str) -> bool:
            return [cell == "." for cell in puzzle] == [cell == "." for cell in pattern]

        return contender([*generate, "-n", "1", "--pattern", pattern], 1, fits)

    def check_book(path: Path) -> None:
        if b"/Count 336" not in path.read_bytes():
            raise WrongAnswer("the book does not have its 336 pages")

    many, minimize = ["-n", str(count)], [gridmill, "minimize", "-q", "-j1"]
    grids, easy = saved("grids.txt", *many, "--grids"), saved("38.txt", *many, "--stop-at", "38")
    book = [*generate, "-n", "1000", "--format", "pdf"]
    contenders = {
        "minimal puzzles": with_clues([*generate, *many], 17, 32),
        "`--stop-at 28`": with_clues([*generate, *many, "--stop-at", "28"], 28, 28),
        "`--stop-at 36..45`": with_clues([*generate, *many, "--stop-at", "36..45"], 36, 45),
        "`minimize`, from full grids": with_clues([*minimize, str(grids)], 17, 32),
        "`minimize`, from 38 clues": with_clues([*minimize, str(easy)], 17, 32),
        "a PDF of 1,000 minimal puzzles": Contender(book, folder / "out.pdf", 1000, check_book),
    }
    patterns = saved("22.txt", "-n", "101", "--clues", "22").read_text().split()
    best = race(contenders | {pattern: on_pattern(pattern) for pattern in patterns}, rounds)
    pattern_times = sorted(best.pop(pattern) for pattern in patterns)
    best["`--pattern` of 22 cells, median"] = statistics.median(pattern_times)
    best["`--pattern` of 22 cells, slowest"] = pattern_times[-1]
    print_header("Job", "Microseconds for a puzzle", "In minimal puzzles")
    for job, time in best.items():
        print_row([job, f"{time:,.1f}", f"{time / best['minimal puzzles']:,.2f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each; the best counts")
    parser.add_argument("--to-order", action="store_true", help="time the options, with no peer")
    args = parser.parse_args()
    if args.to_order:
        with tempfile.TemporaryDirectory() as scratch:
            return measure_orders(build_gridmill(), Path(scratch), 20_000, args.rounds)
    gridmill, peer = build_gridmill(), build_peer()
    print_header(*TITLES, "2 threads", "2 processes")
    with tempfile.TemporaryDirectory() as scratch:
        for symmetry in ("none", "rotate180"):
            print_row(measure(symmetry, gridmill, peer, Path(scratch) / "out.txt", args.rounds))


if __name__ == "__main__":
    main()
