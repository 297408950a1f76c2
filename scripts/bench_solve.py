#!/usr/bin/env python3
"""Prints gridmill's lead over its peers, for a folder of puzzle files with an EXPECTED.tsv.

Times are microseconds for each puzzle: the whole process, file to file, uniqueness proved.
TDOKU may name ready binaries, separated by colons; the fastest counts. Each is run as `BINARY 2`
and answers each line of its input with `puzzle:count:solution`, where the solution may be empty.
"""

import argparse
import math
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE

from answers import STATUSES, PuzzleSet, WrongAnswer, check_lines, load_sets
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

TITLES = ["Set", "tdoku", "`sudoku`", "gridmill", "Lead", "AVX-512", "`--first`", "Copy", "As CSV"]
TITLES += ["2 threads", "2 processes"]


def disguise(puzzle: str, rng: random.Random) -> str:
    """An equivalent puzzle: relabelled, with lines and bands shuffled, perhaps transposed."""
    rows, columns = (
        [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    down, across = rng.choice([(9, 1), (1, 9)])
    labels = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    return "".join(puzzle[r * down + c * across] for r in rows for c in columns).translate(labels)


def sample_of(whole: PuzzleSet, size: int, gridmill: str) -> PuzzleSet:
    """Only the whole set's counts are known, so the sample's are taken from a checked run."""
    output = subprocess.check_output([gridmill, "solve", "-q", str(whole.path)], text=True)
    step = max(1, len(whole.puzzles) // size)
    statuses = check_lines(whole.puzzles, output, whole.counts)[::step]
    return replace(whole, puzzles=whole.puzzles[::step], counts=Counter(statuses))


def is_repeated(unit: bytes, copies: int) -> Callable[[Path], None]:
    def check(path: Path) -> None:
        with path.open("rb") as file:
            if any(file.read(len(unit)) != unit for _ in range(copies)) or file.read(1):
                raise WrongAnswer(f"{path}: a timed run gave other answers than the checked one")

    return check


class Bench:
    """The contenders on one set. Each is checked on the set, then timed on copies of it."""

    def __init__(
        self, puzzle_set: PuzzleSet, puzzles: list[str], scratch: Path, seconds: float
    ) -> None:
        self.counts, self.puzzles = puzzle_set.counts, puzzles
        self.scratch, self.seconds = scratch, seconds
        self.statuses: list[str] = []
        self.contenders: dict[str, Contender] = {}

    def check(self, output: str) -> None:
        if ":" in output:
            by_count = ("unsolvable", *STATUSES[:2])
            statuses = [by_count[int(line.split(":")[1])] for line in output.splitlines()]
        else:
            statuses = check_lines(self.puzzles, output, self.counts)
        if statuses != (self.statuses or statuses):
            raise WrongAnswer("the contenders disagree")
        self.statuses = statuses

    def check_first(self, output: str) -> None:
        """The statuses must be known already."""
        marks = [" multiple" if status == "multiple" else "" for status in self.statuses]
        lines = zip(output.splitlines(), marks, strict=True)
        self.check("".join(f"{line}{mark}\n" for line, mark in lines))

    def enter_copy(self) -> None:
        """Reads and writes the input of the first contender, and does nothing else."""
        first = next(iter(self.contenders.values()))
        unit = "".join(f"{puzzle}\n" for puzzle in self.puzzles).encode()
        check = is_repeated(unit, first.count // len(self.puzzles))
        command = ["dd", "bs=256k", "status=none"]
        self.contenders["copy"] = Contender(command, first.output, first.count, check, first.stdin)

    def enter(self, name: str, command: list[str], is_ours: bool, as_csv: bool = False) -> None:
        lines = self.puzzles
        if as_csv:
            answers = subprocess.run(command, input="\n".join(lines), text=True, stdout=PIPE).stdout
            pairs = zip(lines, answers.splitlines(), strict=True)
            lines = [f"{puzzle.replace('.', '0')},{answer[:81]}" for puzzle, answer in pairs]
        text = "".join(f"{line}\n" for line in lines)
        answer = subprocess.run(command, input=text, text=True, stdout=PIPE, check=True).stdout
        if "--first" in command:
            self.check_first(answer)
        else:
            self.check(answer)

        def contender(copies: int) -> Contender:
            source = self.scratch / f"{copies}.{'csv' if as_csv else 'txt'}"
            with source.open("w") as file:
                file.write("quizzes,solutions\n" if as_csv else "")
                file.writelines([text] * copies)
            output, check = self.scratch / "out.txt", is_repeated(answer.encode(), copies)
            files = [str(source)] if is_ours else []
            count = copies * len(lines)
            return Contender(command + files, output, count, check, source, is_ours)

        # A short run is mostly the start of the process, so one estimate is not enough.
        copies = 1
        while (took := contender(copies).run() * copies * len(lines) / 1e6) < self.seconds:
            copies = math.ceil(1.1 * copies * self.seconds / took)
        self.contenders[name] = contender(copies)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", metavar="NAME", help="only these sets")
    parser.add_argument("--rounds", type=int, default=5, help="runs of each; the best counts")
    parser.add_argument("--seconds", type=float, default=1, help="the least that a run takes")
    parser.add_argument("--shuffle", type=int, metavar="SEED", help="time equivalent puzzles")
    parser.add_argument("--sample", type=int, metavar="N", help="about so many from each set")
    args = parser.parse_args()
    gridmill, peer, tdokus = build_gridmill(), build_peer(), tdoku_binaries()
    runs = usual_runs([gridmill, "solve", "-q"])
    runs["first"] = [*runs["one"], "--first"]

    print_header(*TITLES)
    for whole in load_sets(args.folder):
        if args.sets and whole.path.stem not in args.sets:
            continue
        puzzle_set = sample_of(whole, args.sample, gridmill) if args.sample else whole
        puzzles = puzzle_set.puzzles
        if args.shuffle is not None:
            rng = random.Random(args.shuffle)
            puzzles = [disguise(puzzle, rng) for puzzle in rng.sample(puzzles, len(puzzles))]
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(puzzle_set, puzzles, Path(scratch), args.seconds)
            for name, command in runs.items():
                bench.enter(name, command, is_ours=True)
            bench.enter_copy()
            bench.contenders["pair"] = bench.contenders["one"].twice()
            bench.enter("csv", runs["one"], is_ours=True, as_csv=True)
            bench.enter("crate", [peer, "solve"], is_ours=False)
            for tdoku in tdokus:
                bench.enter(tdoku, [tdoku, "2"], is_ours=False)
            best = race(bench.contenders, args.rounds)
        ours = best["one"]
        best_tdoku = min((best[tdoku] for tdoku in tdokus), default=math.inf)
        peers = min(best_tdoku, best["crate"])
        print_row(
            [
                puzzle_set.path.stem,
                f"{best_tdoku:.2f}" if tdokus else "-",
                f"{best['crate']:.2f}",
                f"{ours:.3f}",
                *leads(peers, best),
                f"{best['first']:.3f}",
                f"{best['copy']:.3f}",
                f"{best['csv'] / ours:.2f}x",
                f"{ours / best['two']:.2f}x",
                f"{ours / best['pair']:.2f}x",
            ]
        )


if __name__ == "__main__":
    main()
