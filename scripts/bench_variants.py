#!/usr/bin/env python3
"""Checks and times `solve` on a folder of variant puzzles, and then times making them.

A .jsonl.gz file has `fpuzzles`, and `solution` or a `count` of 0 or 2. A .tsv file has a header,
and then a link or a Solo game ID and its solution. Times are for each puzzle, for the whole process
on one thread. Solo is timed if Debian's sgt-puzzles is installed.
"""

import argparse
import gzip
import json
import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from answers import WrongAnswer
from timing import build_gridmill, print_header, print_row

STATUS_OF_COUNT = {0: "unsolvable", 2: " multiple"}
# Solo's own puzzles are symmetric, and keep about 27 clues.
LIKE_SOLO = "--symmetry rotate180 --stop-at 26..28"
MAKING = [
    ("x", 20_000, "3x3xdb"),
    (f"x {LIKE_SOLO}", 20_000, "3x3xdb"),
    ("jigsaw", 1000, "9j"),
    (f"jigsaw {LIKE_SOLO}", 1000, "9j"),
    ("killer", 2000, "3x3k"),
    ("thermo", 1000, None),
    ("arrow", 1000, None),
    ("kropki", 1000, None),
]
SOLO_PUZZLES = 200


def answers_of(path: Path) -> list[str]:
    """How each line of output must end."""
    if path.suffix == ".tsv":
        return [line.split("\t")[1] for line in path.read_text().splitlines()[1:]]
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    return [it["solution"] if "solution" in it else STATUS_OF_COUNT[it["count"]] for it in records]


def timed(
    command: list[str], puzzles: int, rounds: int, to: int = subprocess.PIPE
) -> tuple[float, str]:
    """The best time in milliseconds for each puzzle, and the output."""
    times = []
    for _ in range(max(rounds, 1)):
        start = time.perf_counter()
        output = subprocess.run(
            command, stdout=to, stderr=subprocess.DEVNULL, text=True, check=False
        ).stdout
        times.append(1000 * (time.perf_counter() - start) / puzzles)
    return min(times), output


def solve_sets(gridmill: str, folder: Path, rounds: int) -> None:
    print_header("Set", "Puzzles", "ms")
    for path in sorted([*folder.glob("*.jsonl.gz"), *folder.glob("*.tsv")]):
        answers = answers_of(path)
        command = [gridmill, "solve", str(path), *(["--threads", "1"] if rounds else [])]
        best, output = timed(command, len(answers), rounds)
        for number, (line, answer) in enumerate(zip(output.splitlines(), answers, strict=True)):
            if not line.endswith(answer):
                raise WrongAnswer(f"{path}: {line!r} for puzzle {number + 1}")
        print_row([path.name.split(".")[0], str(len(answers)), f"{best:.3f}" if rounds else ""])


def solve_minimal(gridmill: str, rounds: int) -> None:
    print_header("Minimal puzzles", "µs", "In classic solves")
    classic = None
    for variant, puzzles in [("classic", 500_000), ("x", 50_000), ("windoku", 50_000)]:
        with tempfile.NamedTemporaryFile(suffix=".txt") as file:
            making = f"generate -q --seed 1 -n {puzzles} --variant {variant}".split()
            subprocess.run([gridmill, *making], stdout=file, check=True)
            solving = [gridmill, "solve", file.name, "--threads", "1"]
            best, _ = timed(solving, puzzles, rounds, subprocess.DEVNULL)
        classic = classic or best
        print_row([variant, f"{1000 * best:.2f}", f"{best / classic:.1f}"])


def make(gridmill: str, rounds: int) -> None:
    solo = shutil.which("sgt-solo", path=f"{os.environ['PATH']}:/usr/games")
    print_header("`--variant`", "ms", "Solo", "Lead")
    for flags, puzzles, kind in MAKING:
        making = f"generate --threads 1 --seed 1 -n {puzzles} --variant {flags}".split()
        best, output = timed([gridmill, *making], puzzles, rounds)
        if len(output.splitlines()) != puzzles:
            raise WrongAnswer(f"{making} made too few puzzles")
        row = [f"`{flags}`", f"{best:.3f}", "", ""]
        if solo and kind:
            peer, _ = timed([solo, "--generate", str(SOLO_PUZZLES), kind], SOLO_PUZZLES, rounds)
            row[2:] = [f"{peer:.2f}", f"{peer / best:.1f}x"]
        print_row(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=3, help="0 only checks the answers")
    arguments = parser.parse_args()
    gridmill = build_gridmill()
    solve_sets(gridmill, arguments.folder, arguments.rounds)
    if arguments.rounds:
        solve_minimal(gridmill, arguments.rounds)
        make(gridmill, arguments.rounds)


if __name__ == "__main__":
    main()
