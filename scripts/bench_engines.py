#!/usr/bin/env python3
"""Times each engine, for a folder of puzzle files with an EXPECTED.tsv.

Times are microseconds for each puzzle: the whole process on one thread, uniqueness proved.
"""

import argparse
import tempfile
from pathlib import Path

from answers import load_sets
from bench_solve import Bench, sample_of
from timing import build_gridmill, print_header, print_row, race

ENGINES = ("auto", "scalar", "dlx", "color")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", metavar="NAME", help="only these sets")
    parser.add_argument("--sample", type=int, default=1000, help="puzzles from each set")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each; the best counts")
    parser.add_argument("--seconds", type=float, default=0.3, help="the least that a run takes")
    args = parser.parse_args()
    solve = [build_gridmill(), "solve", "-q", "-j1"]

    print_header("Set", *(f"`{engine}`" for engine in ENGINES))
    for whole in load_sets(args.folder):
        if args.sets and whole.path.stem not in args.sets:
            continue
        sample = sample_of(whole, args.sample, solve[0])
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(sample, sample.puzzles, Path(scratch), args.seconds)
            for engine in ENGINES:
                bench.enter(engine, [*solve, "--engine", engine], is_ours=True)
            best = race(bench.contenders, args.rounds)
        print_row([whole.path.stem, *(f"{best[engine]:.3g}" for engine in ENGINES)])


if __name__ == "__main__":
    main()
