#!/usr/bin/env python3
"""Checks a table of exact counts at 1, 2 and 16 threads, and prints gridmill's lead in counting.

The table has the columns case, puzzle and solutions. Its smallest tree of a million solutions or
more is timed. With --files, so are multiple.txt and sparse.txt of that folder, at several limits.

Times are nanoseconds for each solution, for the whole process. TDOKU may name ready binaries, as
for bench_solve.py; each is run as `BINARY LIMIT`.
"""

import argparse
import csv
import itertools
import math
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from answers import WrongAnswer, load_sets
from timing import (
    Contender,
    build_gridmill,
    build_peer,
    leads,
    print_header,
    print_row,
    race,
    tdoku_binaries,
    usual_runs,
)

TITLES = ["Puzzles", "Limit", "tdoku", "`sudoku`", "gridmill", "Lead", "AVX-512"]
TITLES += ["2 threads", "2 processes"]

NO_LIMIT = 2**63
LIMITS = {"multiple": [10, 129, 1000, NO_LIMIT], "sparse": [10, 129, 1000, 100_000]}

# A file is cut short, or repeated, until it has about so many solutions.
ENOUGH_SOLUTIONS = 1_000_000


@dataclass(frozen=True)
class Case:
    """Puzzles to count, with the counts that every contender must give."""

    name: str
    limit: int
    puzzles: list[str]
    counts: list[int]

    def check(self, path: Path) -> None:
        if read_counts(path.read_text()) != self.counts:
            raise WrongAnswer(f"{self.name}: a count is wrong at the limit {self.limit}")


def read_counts(output: str) -> list[int]:
    """Takes lines such as `12`, `1000+` and `puzzle:12:`."""
    words = (line.split(":")[1] if ":" in line else line for line in output.splitlines())
    return [int(word.rstrip("+")) for word in words]


def file_case(name: str, puzzles: list[str], limit: int, peer: str) -> Case:
    """The counts are the crate's."""

    def first(number: int) -> Case:
        chosen = list(itertools.islice(itertools.cycle(puzzles), number))
        command = [peer, "count", str(limit)]
        output = subprocess.check_output(command, input="\n".join(chosen), text=True)
        return Case(name, limit, chosen, read_counts(output))

    sample = first(10 if limit == 100_000 else 200)
    return first(math.ceil(ENOUGH_SOLUTIONS * len(sample.counts) / sum(sample.counts)))


def measure(case: Case, gridmill: str, peer: str, scratch: Path, rounds: int) -> list[str]:
    source = scratch / "in.txt"
    source.write_text("".join(f"{puzzle}\n" for puzzle in case.puzzles))
    ours = [gridmill, "count", "-q", str(source)]
    ours += [] if case.limit == NO_LIMIT else ["--limit", str(case.limit)]
    commands = usual_runs(ours) | {"crate": [peer, "count", str(case.limit)]}
    commands |= {tdoku: [tdoku, str(case.limit)] for tdoku in tdoku_binaries()}
    contenders = {
        name: Contender(command, scratch / "out.txt", sum(case.counts), case.check, source)
        for name, command in commands.items()
    }
    best = race(contenders | {"pair": contenders["one"].twice()}, rounds)
    best_tdoku = min((best[tdoku] for tdoku in tdoku_binaries()), default=math.inf)
    peers = min(best_tdoku, best["crate"])
    return [
        case.name,
        "none" if case.limit == NO_LIMIT else f"{case.limit:,}",
        f"{best_tdoku * 1000:.0f}" if tdoku_binaries() else "-",
        f"{best['crate'] * 1000:.0f}",
        f"{best['one'] * 1000:.0f}",
        *leads(peers, best),
        f"{best['one'] / best['two']:.2f}x",
        f"{best['one'] / best['pair']:.2f}x",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("table", type=Path)
    parser.add_argument("--files", type=Path, metavar="FOLDER", help="the sets of bench_solve.py")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each; 0 only checks")
    args = parser.parse_args()
    with args.table.open(newline="") as table:
        rows = [
            (row["puzzle"], int(row["solutions"])) for row in csv.DictReader(table, delimiter="\t")
        ]
    gridmill = build_gridmill()
    for threads in (1, 2, 16):
        command = [gridmill, "count", "-q", f"-j{threads}", *(puzzle for puzzle, _ in rows)]
        if read_counts(subprocess.check_output(command, text=True)) != [count for _, count in rows]:
            raise WrongAnswer(f"a count is wrong on {threads} threads")
        print(f"-j{threads}: all {len(rows)} counts are right")
    if args.rounds == 0:
        return

    peer = build_peer()
    sets = {each.path.stem: each.puzzles for each in load_sets(args.files)} if args.files else {}
    cases = [
        file_case(name, puzzles, limit, peer)
        for name, puzzles in sets.items()
        for limit in LIMITS.get(name, [])
    ]
    trees = sorted((count, puzzle) for puzzle, count in rows if count >= ENOUGH_SOLUTIONS)[:1]
    cases += [Case(f"one tree of {count:,}", NO_LIMIT, [tree], [count]) for count, tree in trees]
    print_header(*TITLES)
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases:
            print_row(measure(case, gridmill, peer, Path(scratch), args.rounds))


if __name__ == "__main__":
    main()
