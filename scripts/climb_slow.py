#!/usr/bin/env python3
"""Climbs towards the boards that each engine is slowest on, and prints the worst times (Linux).

A climb changes a board a little, and keeps the change unless the board got quicker. It steers by
CPU time, so it works on a busy machine. Each climb's best board is added to FILE. Then every board
of FILE is timed in every engine; `--seconds 0` does only that.
"""

import argparse
import itertools
import random
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE

from timing import build_gridmill, print_header, print_row

ENGINES = ["auto", "scalar", "speculate", "dlx", "color"]


# Gives the milliseconds that a board takes.
Timer = Callable[[str], float]


@contextmanager
def timer(gridmill: str, engine: str, by_cpu: bool) -> Iterator[Timer]:
    """Asks one running process for one board at a time."""
    threads = "-j2" if engine == "speculate" else "-j1"
    command = [gridmill, "solve", "-q", threads, "--engine", engine]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:

        def cpu_seconds() -> float:
            # Linux numbers the CPU clock of another process so.
            return time.clock_gettime(~process.pid << 3 | 2)

        def ask(board: str) -> float:
            assert process.stdin and process.stdout
            clock = cpu_seconds if by_cpu else time.perf_counter
            start = clock()
            print(board, file=process.stdin, flush=True)
            if not process.stdout.readline():
                raise RuntimeError(f"{engine} gave no answer for {board}")
            return (clock() - start) * 1000

        ask("." * 81)
        yield ask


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


def climb(ask: Timer, board: str, seconds: float) -> str:
    vary = vary_clues if len(board) == 81 else vary_pencilmarks
    deadline, height, best = time.monotonic() + seconds, 0.0, (0.0, board)
    while time.monotonic() < deadline:
        varied = board
        for _ in range(random.randint(1, 3)):
            varied = vary(varied)
        # A slow answer is asked for again, in case the machine was what was slow.
        if (first := ask(varied)) > height and (least := min(first, ask(varied))) > height:
            board, height, best = varied, least, max(best, (least, varied))
        # Sinking a little lets the climb cross level ground.
        height *= 0.998
    return best[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="the boards found so far")
    parser.add_argument("--seconds", type=float, default=600, help="for all climbs together")
    parser.add_argument("--gridmill", help="a ready binary, in place of a fresh build")
    args = parser.parse_args()
    gridmill = args.gridmill or build_gridmill()

    for engine in ENGINES if args.seconds > 0 else []:
        starts = ["." * 81] * 3 + [even_pencilmarks(n) for n in (729, 500, 350)]
        with timer(gridmill, engine, by_cpu=True) as ask, args.file.open("a") as found:
            for start in starts:
                print(climb(ask, start, args.seconds / len(ENGINES) / len(starts)), file=found)

    boards = args.file.read_text().split()
    print_header("Engine", "Clues", "Pencilmarks")
    for engine in ENGINES:
        with timer(gridmill, engine, by_cpu=False) as ask:
            times = [(len(board), min(ask(board) for _ in range(3))) for board in boards]
        worst = (max((ms for n, ms in times if n == size), default=0) for size in (81, 729))
        print_row([f"`{engine}`", *(f"{ms:.1f}" for ms in worst)])


if __name__ == "__main__":
    main()
