#!/usr/bin/env python3
"""Checks and times examples/variants.rs on a folder of variant puzzles with their answers.

A .jsonl.gz file has `fpuzzles`, and `solution` or a `count` of 0 or 2. A .tsv file has a header,
and then a link or a Solo game ID and its solution. Times are milliseconds for each puzzle, for the
whole process on one thread.
"""

import argparse
import gzip
import json
import os
import subprocess
import time
from pathlib import Path

from answers import WrongAnswer
from timing import print_header, print_row

STATUS_OF_COUNT = {0: "unsolvable", 2: "multiple"}


def read_set(path: Path) -> list[tuple[str, str]]:
    """Each puzzle, and how its line of output must begin."""
    if path.suffix == ".tsv":
        rows = [line.split("\t") for line in path.read_text().splitlines()[1:]]
        return [(puzzle, f"unique\t{solution}\t") for puzzle, solution in rows]
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    return [
        (
            json.dumps(it["fpuzzles"], separators=(",", ":")),
            f"unique\t{it['solution']}\t" if "solution" in it else STATUS_OF_COUNT[it["count"]],
        )
        for it in records
    ]


def measure(program: str, path: Path, rounds: int) -> list[str]:
    puzzles = read_set(path)
    text = "".join(f"{puzzle}\n" for puzzle, _ in puzzles).encode()
    environment = {**os.environ, "RAYON_NUM_THREADS": "1"} if rounds else None
    times = []
    for _ in range(max(rounds, 1)):
        start = time.perf_counter()
        output = subprocess.check_output([program], input=text, env=environment)
        times.append(1000 * (time.perf_counter() - start) / len(puzzles))
        for line, (puzzle, expected) in zip(output.decode().splitlines(), puzzles, strict=True):
            if not line.startswith(expected):
                raise WrongAnswer(f"{path}: {line!r} for {puzzle}")
    return [path.name.split(".")[0], str(len(puzzles)), f"{min(times):.3f}" if rounds else ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", default="target/release/examples/variants")
    parser.add_argument("--rounds", type=int, default=3, help="0 only checks the answers")
    arguments = parser.parse_args()
    print_header("Set", "Puzzles", "ms")
    for path in sorted([*arguments.folder.glob("*.jsonl.gz"), *arguments.folder.glob("*.tsv")]):
        print_row(measure(arguments.program, path, arguments.rounds))


if __name__ == "__main__":
    main()
