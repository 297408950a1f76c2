#!/usr/bin/env python3
"""Checks the steps of `explain` at each size and for each variant, and times `rate`.

No step may contradict the grid that its puzzle was made from, and `score` must find each finished
trace correct. A folder of variants adds its .jsonl.gz files, with their published solutions. If
Debian's sgt-puzzles is installed, the ratings are also ranked against the levels of Solo.
"""

import argparse
import gzip
import json
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from answers import WrongAnswer
from timing import build_gridmill, print_header, print_row

SIZES = [f"--size {size}" for size in (4, 6, 8, 9, 10, 12, 16)]
VARIANTS = (
    "x windoku anti-knight anti-king disjoint non-consecutive jigsaw killer thermo arrow kropki"
)
MAKING = [
    *SIZES,
    "--size 25 --stop-at 305..330",
    *(f"--variant {name}" for name in VARIANTS.split()),
    "--variant jigsaw,killer,x --size 7",
    "--variant killer --size 12",
]
SOLO_KINDS = {"6x6": "2x3", "X": "3x3x", "jigsaw": "9j", "killer": "3x3k"}
# Trivial, basic, intermediate, advanced, extreme and unreasonable.
SOLO_LEVELS = "tbiaeu"
SOLO_PUZZLES = 50


def rows_of(command: list[str]) -> Iterator[dict[str, Any]]:
    with subprocess.Popen([*command, "-q", "--format", "jsonl"], stdout=subprocess.PIPE) as child:
        yield from map(json.loads, child.stdout or [])
    if child.returncode:
        raise WrongAnswer(f"{command} ended with status {child.returncode}")


def check_steps(steps: list[dict[str, Any]], solution: str) -> None:
    size = round(len(solution) ** 0.5)
    for step in steps:
        for kind, holds in (("placements", True), ("eliminations", False)):
            for mark in step[kind]:
                row, column = map(int, mark["cell"][1:].split("c"))
                if (int(solution[(row - 1) * size + column - 1], 36) == mark["digit"]) != holds:
                    raise WrongAnswer(f"{solution} is lost at: {step['text']}")


def check_file(gridmill: str, path: Path, solutions: list[str]) -> list[str]:
    """The puzzles, their steps, and the traces that reach the end."""
    steps, traces = 0, path.with_name("traces.jsonl")
    explaining = [gridmill, "explain", str(path), "--columns", "puzzle,status,steps,explanation"]
    with traces.open("w") as finished:
        for row, solution in zip(rows_of(explaining), solutions, strict=True):
            check_steps(row["steps"], solution)
            steps += len(row.pop("steps"))
            if row["status"] == "solved":
                # A chain's links only make the record longer than a file may have it.
                lines = row["explanation"].splitlines()
                is_long = len(row["explanation"]) > 900_000
                row["explanation"] = "\n".join(it for it in lines if it[0] != " " or not is_long)
                print(json.dumps(row), file=finished)
    scoring = [gridmill, "score", str(traces), "--prediction-column", "explanation"]
    marks = [row["status"] for row in rows_of(scoring)] if traces.stat().st_size else []
    if set(marks) - {"correct"}:
        raise WrongAnswer(f"score does not accept every trace of {path}")
    return [f"{len(solutions):,}", f"{steps:,}", f"{len(marks):,}"]


def check_made(gridmill: str, path: Path, count: int, is_timed: bool) -> None:
    for flags in MAKING:
        making = f"generate -q --seed 1 -n {count} {flags} -o {path}".split()
        subprocess.run([gridmill, *making], check=True)
        solutions = [json.loads(line)["solution"] for line in path.read_text().splitlines()]
        row = [f"`{flags}`", *check_file(gridmill, path, solutions), ""]
        if is_timed:
            start = time.perf_counter()
            rating = [gridmill, "rate", str(path), "-q", "--threads", "1"]
            subprocess.run(rating, stdout=subprocess.DEVNULL, check=True)
            row[-1] = f"{1000 * (time.perf_counter() - start) / count:.3f}"
        print_row(row)


def check_published(gridmill: str, path: Path, folder: Path, count: int) -> None:
    for source in sorted(folder.glob("*.jsonl.gz")):
        with gzip.open(source, "rt", encoding="utf-8") as lines:
            unique = [it for it in map(json.loads, lines) if "solution" in it][:count]
        if unique and "extreme" not in source.name:
            path.write_text("".join(f"{json.dumps(it)}\n" for it in unique))
            checked = check_file(gridmill, path, [it["solution"] for it in unique])
            print_row([source.name.split(".")[0], *checked, ""])


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def rank_against_solo(gridmill: str, solo: str, path: Path) -> None:
    print_header("Solo's puzzles", "Median rating at each level", "Rank correlation")
    for name, kind in SOLO_KINDS.items():
        by_level = []
        # Solo does not finish making an extreme killer.
        for level in SOLO_LEVELS.replace("e", "") if name == "killer" else SOLO_LEVELS:
            making = [solo, "--generate", str(SOLO_PUZZLES), f"{kind}d{level}#1"]
            path.write_bytes(subprocess.run(making, capture_output=True, check=True).stdout)
            by_level.append([row["rating"] for row in rows_of([gridmill, "rate", str(path)])])
        levels = [float(level) for level, own in enumerate(by_level) for _ in own]
        ratings = [rating for own in by_level for rating in own]
        correlation = statistics.correlation(ranks(levels), ranks(ratings))
        medians = ", ".join(f"{statistics.median(own):.1f}" for own in by_level)
        print_row([name, medians, f"{correlation:.2f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--count", type=int, default=2000, help="puzzles of each kind")
    parser.add_argument("--time", action="store_true", help="also time rate, and ask Solo")
    arguments = parser.parse_args()
    gridmill = build_gridmill()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "puzzles.jsonl")
        print_header("Puzzles", "Checked", "Steps", "Solved", "ms to rate")
        if arguments.count:
            check_made(gridmill, path, arguments.count, arguments.time)
        if arguments.folder:
            check_published(gridmill, path, arguments.folder, arguments.count)
        solo = shutil.which("sgt-solo", path=f"{os.environ['PATH']}:/usr/games")
        if solo and arguments.time:
            rank_against_solo(gridmill, solo, path.with_suffix(".txt"))


if __name__ == "__main__":
    main()
