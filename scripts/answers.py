"""Reads puzzle files and checks answers by the rules alone, with no help from gridmill."""

import csv
import hashlib
from collections import Counter
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

STATUSES = ("unique", "multiple", "unsolvable")
DIGITS = set("123456789")
UNITS = [
    itemgetter(*cells)
    for i in range(9)
    for cells in (
        range(9 * i, 9 * i + 9),
        range(i, 81, 9),
        [i // 3 * 27 + i % 3 * 3 + k // 3 * 9 + k % 3 for k in range(9)],
    )
]


class WrongAnswer(Exception):
    """A solver's output is not what it must be."""


@dataclass(frozen=True)
class PuzzleSet:
    """A file of puzzles, and its row of EXPECTED.tsv."""

    path: Path
    puzzles: list[str]
    counts: Counter[str]
    sha256: str | None


def load_sets(folder: Path) -> list[PuzzleSet]:
    with (folder / "EXPECTED.tsv").open(newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    if not rows:
        raise WrongAnswer(f"{folder}/EXPECTED.tsv lists no file")
    sets = []
    for row in rows:
        path = folder / row["file"]
        lines = [line.strip() for line in path.read_text().splitlines()]
        puzzles = [line.replace("0", ".") for line in lines if line and line[0] != "#"]
        counts = Counter({status: int(row[status]) for status in STATUSES})
        digest = row["sha256_of_solve_output"]
        sets.append(PuzzleSet(path, puzzles, counts, None if digest == "-" else digest))
    return sets


def solves(solution: str, puzzle: str) -> bool:
    return (
        len(solution) == 81
        and all(set(unit(solution)) == DIGITS for unit in UNITS)
        and all(clue in (".", digit) for clue, digit in zip(puzzle, solution, strict=True))
    )


def check_lines(puzzles: list[str], output: str, counts: Counter[str]) -> list[str]:
    """Checks output in the `lines` format, and returns each puzzle's status."""
    lines = output.splitlines()
    if len(lines) != len(puzzles):
        raise WrongAnswer(f"{len(lines)} answers to {len(puzzles)} puzzles")
    statuses = []
    for puzzle, line in zip(puzzles, lines, strict=True):
        solution, _, word = line.partition(" ")
        if line != "unsolvable" and not solves(solution, puzzle):
            raise WrongAnswer(f"{line} does not solve {puzzle}")
        statuses.append("unsolvable" if line == "unsolvable" else word or "unique")
    if Counter(statuses) != counts:
        raise WrongAnswer(f"expected {dict(counts)}, found {dict(Counter(statuses))}")
    return statuses


def check_digest(output: str, expected: str | None) -> None:
    if expected not in (None, hashlib.sha256(output.encode()).hexdigest()):
        raise WrongAnswer("the output's SHA-256 is not the expected one")
