#!/usr/bin/env python3
"""Prints the yields of `hunt` on one thread, from nothing, and checks what it finds.

Yields are for a "minute": the CPU time in which the `sudoku` crate solves 20 million random minimal
puzzles, which is measured before each hunt. A hunt stops when it has `--share` of the puzzles that
its floor asks for in a minute, and fails if that takes longer than the floor allows. PEER may name
a ready `sudoku-peer`. Set SKFR to a ready skfr binary to have it rate the best find of each hunt.
"""

import argparse
import csv
import math
import os
import subprocess
import sys
from dataclasses import dataclass

from answers import WrongAnswer
from bench_hardest import Table, cpu_seconds, lines_of, rate_with_skfr
from timing import build_gridmill, build_peer, common_backend, print_header, print_row

SOLVES_IN_A_MINUTE = 20_000_000
SAMPLE = 50_000


@dataclass
class Goal:
    flags: str
    floor: float
    """Puzzles in a minute."""


GOALS = [
    Goal("--clues 18", 150),
    Goal("--clues 17", 20),
    Goal("--rating 9.5..", 100),
    Goal("--rating 9.5.. --per-walk 250", 1000),
    Goal("--rating 10.5..", 0.1),
]


def run(command: list[str], text: str = "") -> tuple[list[str], float]:
    """The lines that a command writes, and its CPU seconds. Running out of time is no failure."""
    before = cpu_seconds()
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True)
    if done.returncode not in (0, 1):
        raise subprocess.CalledProcessError(done.returncode, command)
    return done.stdout.splitlines(), cpu_seconds() - before


def check(peer: str, found: Table) -> None:
    """The crate must find that each puzzle has that one solution, and needs every clue."""
    if run([peer, "solve"], lines_of(found))[0] != [row["solution"] for row in found]:
        raise WrongAnswer("a find is not unique, or has another solution")
    puzzles = [row["puzzle"] for row in found]
    smaller = [
        f"{puzzle[:cell]}.{puzzle[cell + 1 :]}\n"
        for puzzle in puzzles
        for cell in range(81)
        if puzzle[cell] != "."
    ]
    if run([peer, "count", "2"], "".join(smaller))[0] != ["2+"] * len(smaller):
        raise WrongAnswer("a find is not minimal")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--share", type=float, default=0.25, help="1 for the whole floors")
    args = parser.parse_args()
    gridmill, peer = build_gridmill(), os.environ.get("PEER") or build_peer()
    typical = "\n".join(run([gridmill, "generate", "-q", f"-n{SAMPLE}", "--seed=1"])[0]) + "\n"
    hunt = [gridmill, "hunt", "-q", "-j1", "--format=csv", *common_backend(gridmill)]

    titles = [
        "Goal",
        "Seed",
        "Found",
        "Seconds",
        "A minute",
        "In a minute",
        "Floor",
        "Best",
        "skfr",
    ]
    print_header(*titles)
    is_met = True
    for goal, seed in ((goal, seed) for goal in GOALS for seed in args.seeds):
        minute = min(run([peer, "solve"], typical)[1] for _ in range(3))
        minute *= SOLVES_IN_A_MINUTE / SAMPLE
        count = math.ceil(goal.floor * args.share)
        # The limit is on the clock, and a busy machine gives less CPU time than that.
        limit = f"--time-limit={4 * minute * count / goal.floor}"
        lines, seconds = run([*hunt, *goal.flags.split(), f"-n{count}", f"--seed={seed}", limit])
        found = list(csv.DictReader(lines))
        check(peer, found)
        pace = len(found) * minute / seconds
        is_met &= pace >= goal.floor
        best = sorted(found, key=lambda row: float(row["rating"]))[-1:]
        skfr = os.environ.get("SKFR") if best else None
        second_opinion = rate_with_skfr(skfr, best)[0] if skfr else []
        ratings = [rows[0]["rating"] if rows else "-" for rows in (best, second_opinion)]
        figures = [f"{len(found):,}", f"{seconds:.1f}", f"{minute:.0f} s", f"{pace:,.0f}"]
        print_row([f"`{goal.flags}`", str(seed), *figures, f"{goal.floor:,g}", *ratings])
    sys.exit(None if is_met else "a yield is below its floor")


if __name__ == "__main__":
    main()
