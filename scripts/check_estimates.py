#!/usr/bin/env python3
"""Prints how often the intervals of `count --estimate` hold a published count, and their time.

It fails if they hold it less than nine times in ten, over all the puzzles.
"""

import argparse
import json
import subprocess
import sys
import time

from timing import build_gridmill, print_header, print_row

SPARSE = "....................3....42..6....9.5...8.1..7.2..1....95....3..4...........5..1."

# The counts of the empty grids are published ones. The last puzzle is counted in full.
CASES = [
    ("empty 6x6", "." * 36, 28_200_960),
    ("empty 7x7, no boxes", json.dumps({"size": 7, "grid": [[{}] * 7] * 7}), 61_479_419_904_000),
    ("empty 8x8", "." * 64, 29_136_487_207_403_520),
    ("empty 9x9", "." * 81, 6_670_903_752_021_072_936_960),
    ("empty X", "x:" + "." * 81, 55_613_393_399_531_520),
    ("9x9 with 17 clues", SPARSE, 2_109_800),
]


def interval(gridmill: str, puzzle: str, flags: str) -> tuple[float, float]:
    command = [gridmill, "count", "--estimate", "--format", "jsonl", "-qj1", *flags.split()]
    done = subprocess.run(command, input=puzzle, text=True, capture_output=True, check=True)
    row = json.loads(done.stdout)
    return row["low"], row["high"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--precision", default="0.05")
    arguments = parser.parse_args()
    gridmill, seeds, held = build_gridmill(), arguments.seeds, 0
    print_header("Puzzle", "Intervals that hold the count", "Milliseconds")
    for name, puzzle, count in CASES:
        began = time.perf_counter()
        flags = (f"--seed {seed} --precision {arguments.precision}" for seed in range(seeds))
        intervals = [interval(gridmill, puzzle, it) for it in flags]
        milliseconds = 1000 * (time.perf_counter() - began) / seeds
        own = sum(low <= count <= high for low, high in intervals)
        print_row([name, f"{own / seeds:.1%}", f"{milliseconds:.0f}"])
        held += own
    if held < 0.9 * seeds * len(CASES):
        sys.exit("too few intervals hold the count")


if __name__ == "__main__":
    main()
