#!/usr/bin/env python3
"""Checks `rate` and `explain` on files of rated puzzles, and times rating and generating by rating.

Each line of a file is a puzzle and the rating that Sudoku Explainer 1.2.1 gives it. Set SKFR to a
ready skfr binary to time it beside gridmill on natural.txt.
"""

import argparse
import json
import os
import subprocess
import tempfile
from pathlib import Path

from answers import WrongAnswer
from timing import Contender, build_gridmill, build_peer, print_header, print_row, race

# Each band's upper end.
BANDS = {"up to 6.2": 6.2, "6.5 to 7.5": 7.5, "7.6 to 8.1": 8.1, "8.2 to 8.7": 8.7, "above": 12.0}
LEAST_AGREEMENT = {"natural.txt": 0.98, "spread.txt": 0.95, "up to 6.2": 0.995}


def read_rated(path: Path) -> list[tuple[str, str]]:
    return [(line[:81], line.split()[1]) for line in path.read_text().splitlines()]


def check_soundness(gridmill: str, peer: str, puzzles: list[str], *flags: str) -> None:
    """Replays every trace against the solution of the `sudoku` crate."""
    text = "".join(puzzle.replace("0", ".") + "\n" for puzzle in puzzles)
    solutions = subprocess.check_output([peer, "solve"], input=text, text=True).splitlines()
    command = [gridmill, "explain", "-q", "--format", "jsonl", *flags]
    traces = subprocess.check_output(command, input=text, text=True).splitlines()
    for solution, line in zip(solutions, traces, strict=True):
        trace = json.loads(line)
        for step in trace["steps"]:
            for kind in ("placements", "eliminations"):
                for mark in step[kind]:
                    cell = 9 * int(mark["cell"][1]) + int(mark["cell"][3]) - 10
                    if (int(solution[cell]) == mark["digit"]) != (kind == "placements"):
                        raise WrongAnswer(f"{trace['puzzle']}: {step['text']}")
        if trace["board"] != solution:
            raise WrongAnswer(f"{trace['puzzle']} was not solved")


def agreement(gridmill: str, path: Path) -> list[str]:
    lines = subprocess.check_output([gridmill, "rate", "-q", str(path)], text=True).splitlines()
    verdicts: dict[str, list[bool]] = {name: [] for name in [*BANDS, path.name]}
    for (_, expected), line in zip(read_rated(path), lines, strict=True):
        band = next(name for name, highest in BANDS.items() if float(expected) <= highest)
        for name in (band, path.name):
            verdicts[name].append(line.split()[0] == expected)
    for name, equal in verdicts.items():
        if sum(equal) < LEAST_AGREEMENT.get(name, 0) * len(equal):
            raise WrongAnswer(f"{path}: only {sum(equal)} of {len(equal)} agree ({name})")
    overall = verdicts[path.name]
    shares = [f"{sum(equal):,} of {len(equal):,}" for equal in verdicts.values()]
    return [path.name, *shares[:-1], f"{sum(overall) / len(overall):.1%}"]


def time_rating(gridmill: str, path: Path, scratch: Path, rounds: int) -> None:
    rated = read_rated(path)
    (scratch / "in.txt").write_text("".join(puzzle + "\n" for puzzle, _ in rated))

    def check(ratings: list[str]) -> None:
        equal = sum(found == expected for found, (_, expected) in zip(ratings, rated, strict=True))
        if equal < 0.98 * len(rated):
            raise WrongAnswer(f"only {equal} ratings of a timed run are right")

    def check_ours(output: Path) -> None:
        check([line.split()[0] for line in output.read_text().splitlines()])

    def check_skfr(_: Path) -> None:
        check([line[85:].split("/")[0] for line in Path("in_rat.txt").read_text().splitlines()])

    # skfr takes a bare name, and writes beside its input.
    os.chdir(scratch)
    ours = [gridmill, "rate", "-q", "-j1", "in.txt"]
    contenders = {"gridmill": Contender(ours, scratch / "out", len(rated), check_ours)}
    if skfr := os.environ.get("SKFR"):
        command = ["sh", "-c", 'OMP_NUM_THREADS=1 exec "$0" --input=in 2>&1', skfr]
        contenders["skfr"] = Contender(command, scratch / "out", len(rated), check_skfr)
    best = race(contenders, rounds)
    print_header("Rater", "Microseconds for each puzzle", "Relative")
    for name, time in best.items():
        print_row([name, f"{time:,.0f}", f"{time / best['gridmill']:.1f}x"])


def time_generating(gridmill: str, output: Path, rounds: int) -> None:
    def contender(ratings: str, count: int) -> Contender:
        def check(path: Path) -> None:
            lowest, highest = (float(end) for end in ratings.split(".."))
            lines = subprocess.check_output([gridmill, "rate", "-q", str(path)]).splitlines()
            if sum(lowest <= float(line.split()[0]) <= highest for line in lines) != count:
                raise WrongAnswer(f"not {count} puzzles rated {ratings}")

        options = ["-q", "-j1", "--seed", "1", "-n", str(count), "--rating", ratings]
        return Contender([gridmill, "generate", *options], output, count, check)

    counts = {"1.0..1.5": 10_000, "1.6..2.5": 10_000, "2.6..6.4": 4_000, "6.5..12": 3_000}
    counts |= {"8.0..12": 300, "9.0..12": 20}
    best = race({ratings: contender(ratings, count) for ratings, count in counts.items()}, rounds)
    print_header("Ratings", "Puzzles a second")
    for ratings, time in best.items():
        print_row([ratings, f"{1e6 / time:,.0f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds natural.txt and spread.txt")
    parser.add_argument("--rounds", type=int, default=5, help="timed runs of each; 0 only checks")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="replay one puzzle in N")
    args = parser.parse_args()
    gridmill, peer, folder = build_gridmill(), build_peer(), args.folder.resolve()
    print_header("File", *BANDS, "All")
    for path in (folder / "natural.txt", folder / "spread.txt"):
        check_soundness(gridmill, peer, [puzzle for puzzle, _ in read_rated(path)[:: args.every]])
        print_row(agreement(gridmill, path))
    if args.rounds > 0:
        with tempfile.TemporaryDirectory() as scratch:
            time_rating(gridmill, folder / "natural.txt", Path(scratch), args.rounds)
            time_generating(gridmill, Path(scratch) / "out.txt", args.rounds)


if __name__ == "__main__":
    main()
