#!/usr/bin/env python3
"""Prints the slowest single puzzle of a file, and peak memory for short and long jobs (Linux)."""

import argparse
import subprocess
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE

from timing import build_gridmill, hardware


def slowest_answer(gridmill: str, puzzles: list[bytes]) -> float:
    """Seconds, when a program asks for one puzzle at a time through a pipe."""
    with subprocess.Popen([gridmill, "solve", "-q", "-j1"], stdin=PIPE, stdout=PIPE) as process:

        def ask(puzzle: bytes) -> float:
            assert process.stdin and process.stdout
            start = time.perf_counter()
            process.stdin.write(puzzle)
            process.stdin.flush()
            process.stdout.readline()
            return time.perf_counter() - start

        # The slowest are asked again, in case the machine was what was slow.
        suspects = sorted(puzzles, key=ask)[-50:]
        return max(min(ask(puzzle) for _ in range(3)) for puzzle in suspects)


def peak_mebibytes(command: list[str], block: bytes = b"", copies: int = 0) -> float:
    """Read from /proc while it runs: a child's own usage figures start at this script's size."""
    peak = 0
    with subprocess.Popen(command, stdin=PIPE, stdout=DEVNULL) as process:
        assert process.stdin
        process.stdin.writelines([block] * copies)
        process.stdin.flush()
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = max([peak] + [int(x.split()[1]) for x in status if x.startswith("VmHWM")])
            process.stdin.close()
            time.sleep(0.01)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("awkward", type=Path, help="puzzles to time one by one")
    parser.add_argument("ordinary", type=Path, help="puzzles to repeat for the memory figures")
    args = parser.parse_args()
    gridmill = build_gridmill()
    awkward, ordinary = (
        [line for line in path.read_bytes().splitlines(keepends=True) if len(line) in (82, 83)]
        for path in (args.awkward, args.ordinary)
    )
    print(hardware())
    print(f"slowest puzzle: {slowest_answer(gridmill, awkward) * 1000:.1f} ms")
    for count in (500_000, 50_000_000):
        solve = [gridmill, "solve", "-q", "-j2", "--format", "csv"]
        peak = peak_mebibytes(solve, b"".join(ordinary), count // len(ordinary))
        print(f"solve, {count:,} puzzles: {peak:.1f} MiB")
    for count in (20_000, 1_000_000):
        generate = [gridmill, "generate", "-q", "-j2", "--seed", "1", "-n", str(count)]
        print(f"generate, {count:,} puzzles: {peak_mebibytes(generate):.1f} MiB")


if __name__ == "__main__":
    main()
