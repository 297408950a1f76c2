"""Puzzles to test on, and a plain backtracker that shares nothing with the package."""

import random
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
EMPTY = "." * 81
CLASH = "11".ljust(81, ".")
# Arto Inkala's puzzle of 2012, which needs nested chains.
NESTED = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."

PEERS = [
    [
        other
        for other in range(81)
        if other != cell
        and (
            other // 9 == cell // 9
            or other % 9 == cell % 9
            or (other // 27, other % 9 // 3) == (cell // 27, cell % 9 // 3)
        )
    ]
    for cell in range(81)
]


def digits(puzzles):
    return np.array([[int(cell) for cell in line.replace(".", "0")] for line in puzzles], np.uint8)


def sample(name):
    lines = (ROOT / "datasets" / name).read_text().splitlines()
    return [line[:81] for line in lines if not line.startswith("#")]


def mixed(puzzles):
    """The puzzles with up to two cells emptied or changed, which gives every status."""
    rng = random.Random(1)
    changed = []
    for puzzle in puzzles:
        cells = list(puzzle)
        for _ in range(rng.randrange(3)):
            cells[rng.randrange(81)] = rng.choice("......123456789")
        changed.append("".join(cells))
    return changed


def solutions(puzzle):
    cells = digits([puzzle])[0].tolist()

    def options(cell):
        return set(range(1, 10)) - {cells[peer] for peer in PEERS[cell]}

    def search():
        empty = [cell for cell in range(81) if not cells[cell]]
        if not empty:
            yield list(cells)
            return
        cell = min(empty, key=lambda cell: len(options(cell)))
        for digit in options(cell):
            cells[cell] = digit
            yield from search()
        cells[cell] = 0

    is_legal = all(digit in options(cell) for cell, digit in enumerate(cells) if digit)
    return list(search()) if is_legal else []


MIXED = [*mixed(sample("typical.txt")), CLASH, EMPTY]
