#!/usr/bin/env python3
"""Climbs towards the boards that each engine is slowest on, and prints the worst times.

A climb changes a board a little, and keeps the change unless the board then takes fewer guesses.
Each engine gets three climbs with clues and three with pencilmarks. FILE keeps the best board of
each, and a later run goes on from there. At the end every board is timed in every engine;
`--seconds 0` does only that.
"""

import argparse
import itertools
import json
import random
import subprocess
import time
import timeit
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from timing import build_gridmill, print_header, print_row

ENGINES = ["auto", "scalar", "speculate", "dlx", "color"]

# Sparse boards on which a fixed branching rule thrashes, from tests/support/puzzles.rs.
TRAPS = [
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
    "............9..7....7.............5.....1.9...6...........3....9..............2..",
]

# Solves a board, and gives the number of guesses.
Solver = Callable[[str], int]


@contextmanager
def solver(gridmill: str, engine: str) -> Iterator[Solver]:
    """Asks one running process for one board at a time."""
    threads = "-j2" if engine == "speculate" else "-j1"
    options = ["-q", threads, "--engine", engine, "--format", "jsonl", "--columns", "guesses"]
    with subprocess.Popen([gridmill, "solve", *options], stdin=PIPE, stdout=PIPE) as process:

        def solve(board: str) -> int:
            assert process.stdin and process.stdout
            process.stdin.write(board.encode() + b"\n")
            process.stdin.flush()
            return int(json.loads(process.stdout.readline())["guesses"])

        yield solve


def vary_clues(board: str) -> str:
    """Takes away, adds or moves a clue."""
    cells = list(board)
    clues = [cell for cell in range(81) if cells[cell] != "."]
    digit = random.choice("123456789")
    if clues and random.random() < 0.7:
        cell = random.choice(clues)
        digit, cells[cell] = random.choice([digit, cells[cell]]), "."
    if random.random() < 0.75:
        cells[random.randrange(81)] = digit
    return "".join(cells)


def vary_pencilmarks(board: str) -> str:
    """Toggles a candidate, or gives a cell the candidates of another."""
    marks = list(board)
    mark, source = random.randrange(729), 9 * random.randrange(81)
    if random.random() < 0.8:
        marks[mark] = "." if marks[mark] != "." else str(mark % 9 + 1)
    else:
        marks[mark - mark % 9 : mark - mark % 9 + 9] = marks[source : source + 9]
    return "".join(marks)


def even_pencilmarks(count: int) -> str:
    """So many candidates, spread evenly over cells and units, which leaves deduction no start."""

    def homes(mark: int) -> list[tuple[str, int, int]]:
        row, column, digit = mark // 81, mark // 9 % 9, mark % 9
        box = row // 3 * 3 + column // 3
        units = [("row", row, digit), ("column", column, digit), ("box", box, digit)]
        return [("cell", row, column), *units]

    left = {mark: homes(mark) for mark in range(729)}
    sizes = Counter(itertools.chain.from_iterable(left.values()))
    while len(left) > count:
        crowded = max(left, key=lambda m: sum(sizes[h] ** 2 for h in left[m]) + 4 * random.random())
        sizes.subtract(left.pop(crowded))
    return "".join(str(mark % 9 + 1) if mark in left else "." for mark in range(729))


def starting_boards() -> list[str]:
    """For the climbs of one engine."""
    return ["." * 81, *TRAPS] + [even_pencilmarks(count) for count in (729, 500, 350)]


def climb(solve: Solver, board: str, seconds: float) -> str:
    vary = vary_clues if len(board) == 81 else vary_pencilmarks
    deadline, best = time.monotonic() + seconds, (solve(board), board)
    height = float(best[0])
    while time.monotonic() < deadline:
        varied = board
        for _ in range(random.randint(1, 3)):
            varied = vary(varied)
        if (guesses := solve(varied)) >= height:
            board, height, best = varied, guesses, max(best, (guesses, varied))
        # Sinking a little lets the climb leave a small hill.
        height *= 0.999
    return best[1]


def climb_all(gridmill: str, boards: list[str], seconds: float) -> Iterator[str]:
    """Each engine takes an equal run of the boards."""
    for index, board in enumerate(boards):
        with solver(gridmill, ENGINES[index * len(ENGINES) // len(boards)]) as solve:
            yield climb(solve, board, seconds / len(boards))


def milliseconds(solve: Solver, board: str) -> float:
    """The best of three, in case the machine was what was slow."""
    return 1000 * min(timeit.repeat(lambda: solve(board), number=1, repeat=3))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the boards found so far, if it exists")
    parser.add_argument("--seconds", type=float, default=600, help="for all climbs together")
    parser.add_argument("--gridmill", help="a ready binary, in place of a fresh build")
    args = parser.parse_args()
    gridmill = args.gridmill or build_gridmill()

    if args.file.exists():
        boards = args.file.read_text().split()
    else:
        boards = [board for _ in ENGINES for board in starting_boards()]
    if args.seconds > 0:
        boards = list(climb_all(gridmill, boards, args.seconds))
        args.file.write_text("".join(board + "\n" for board in boards))

    print_header("Engine", "Clues", "Pencilmarks")
    for engine in ENGINES:
        with solver(gridmill, engine) as solve:
            times = [(len(board), milliseconds(solve, board)) for board in boards]
        worst = (max((ms for n, ms in times if n == size), default=0) for size in (81, 729))
        print_row([f"`{engine}`", *(f"{ms:.1f}" for ms in worst)])


if __name__ == "__main__":
    main()
