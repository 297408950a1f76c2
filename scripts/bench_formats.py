#!/usr/bin/env python3
"""Times `solve` on easy puzzles, from and to each format.

Times are microseconds for each puzzle: the whole process on one thread. Each output is read back,
and must hold the puzzles that went in.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from answers import WrongAnswer
from timing import Contender, build_gridmill, print_header, print_row, race

TABLES = ("csv", "jsonl", "parquet", "npz")
FORMATS = ("lines", "npy", *TABLES)
JOBS = ("From it", "To it", "Both, with `--keep-columns`")


class Bench:
    """The same generated puzzles in a file of each format, with their solutions where they fit."""

    def __init__(self, gridmill: str, count: int, folder: Path) -> None:
        self.gridmill, self.count, self.folder = gridmill, count, folder
        generate = ["generate", "-n", str(count), "--seed", "1", "--singles", "43"]
        source = folder / "generated"
        source.write_bytes(self.output(*generate, "--format", "csv"))
        for name in FORMATS:
            kept = ["--keep-columns"] if name in TABLES else []
            (folder / name).write_bytes(self.converted(source, "--format", name, *kept))
        self.puzzles = (folder / "lines").read_bytes()
        self.solutions = self.output("solve", "--first", str(folder / "lines"))

    def output(self, *arguments: str) -> bytes:
        return subprocess.check_output([self.gridmill, *arguments, "-q"])

    def converted(self, path: Path, *flags: str) -> bytes:
        return self.output("convert", str(path), *flags)

    def solve(self, source: str, target: str, *flags: str) -> Contender:
        def check(path: Path) -> None:
            if self.converted(path) != (self.puzzles if target in TABLES else self.solutions):
                raise WrongAnswer(f"{source} to {target} gives other boards")

        job = ["solve", str(self.folder / source), "--first", "--format", target, *flags]
        command = [self.gridmill, *job, "-q", "-j1"]
        return Contender(command, self.folder / "out", self.count, check, names_its_output=True)

    def jobs(self, name: str) -> list[Contender]:
        both = [self.solve(name, name, "--keep-columns")] if name in TABLES else []
        return [self.solve(name, "lines"), self.solve("lines", name), *both]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200_000, help="puzzles in each file")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each; the best counts")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(build_gridmill(), args.count, Path(scratch))
        contenders = {
            f"{name} {title}": contender
            for name in FORMATS
            for title, contender in zip(JOBS, bench.jobs(name), strict=False)
        }
        best = race(contenders, args.rounds)
    print_header("Format", *JOBS)
    for name in FORMATS:
        times = (best.get(f"{name} {title}") for title in JOBS)
        print_row([f"`{name}`", *(f"{time:.2f}" if time else "" for time in times)])


if __name__ == "__main__":
    main()
