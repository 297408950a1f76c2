#!/usr/bin/env python3
"""Measures the share of `solve`'s CPU time that no second core can take, for each kind of input.

It samples the call stacks of a run on easy puzzles with `perf`, which must be allowed to see the
kernel. A sample is parallel if its thread is working on a piece, outside the steps that pieces take
in turn, or is a worker between pieces. The system's write is left out of the serial part. All else
is serial: starting, sharing out the input, the turns, and putting the output in order.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from answers import WrongAnswer
from timing import build_gridmill, print_header, print_row

INPUTS = ("txt", "csv", "jsonl", "parquet", "txt.zst")
CORES = (16, 64)


def is_serial(stack: str) -> bool:
    if "vfs_write" in stack:
        return False
    if "relay::Leg" in stack:
        # A thread that waits for its turn keeps no other from working.
        return "::recv" not in stack
    if "Piece::perform" in stack:
        return False
    return "WorkerThread" not in stack or "::deliver" in stack or "turn::" in stack


def sample_stacks(command: list[str], profile: Path) -> list[str]:
    record = ["perf", "record", "--quiet", "-e", "cpu-clock", "-F", "2000", "-m", "64M"]
    record += ["--call-graph", "dwarf,65528", "-o", str(profile)]
    subprocess.run([*record, "--", *command], check=True)
    show = ["perf", "script", "-i", str(profile), "--no-inline", "-F", "ip,sym"]
    return subprocess.check_output(show, text=True).strip().split("\n\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=4_000_000, help="puzzles in each file")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--rounds", type=int, default=5, help="runs of each")
    args = parser.parse_args()
    gridmill = build_gridmill()
    print_header("Input", "Serial share", *(f"At most, on {cores} cores" for cores in CORES))
    with tempfile.TemporaryDirectory() as scratch:
        generate = [gridmill, "generate", "-q", "-n", str(args.count), "--seed", "1"]
        generate += ["--singles", "43"]
        solutions = subprocess.check_output([*generate, "--columns", "solution"]).split(b"\n", 1)[1]
        for extension in INPUTS:
            source, output = Path(scratch, f"in.{extension}"), Path(scratch, "out.txt")
            subprocess.run([*generate, "-o", source], check=True)
            solve = [gridmill, "solve", "-q", "--first", f"-j{args.threads}", str(source)]
            stacks = []
            for _ in range(args.rounds):
                stacks += sample_stacks([*solve, "-o", str(output)], Path(scratch, "profile"))
                if output.read_bytes() != solutions:
                    raise WrongAnswer(f"{source.name} gives other solutions")
                output.unlink()
            source.unlink()
            share = sum(map(is_serial, stacks)) / len(stacks)
            limits = (f"{1 / (share + (1 - share) / cores):.0f}" for cores in CORES)
            print_row([f"`.{extension}`", f"{share:.1%}", *limits])


if __name__ == "__main__":
    main()
