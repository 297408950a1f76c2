#!/usr/bin/env python3
"""Checks the answers for puzzles from 4x4 to 25x25, and times them against peers.

FOLDER holds tables with the columns puzzle, status and solution, named like `16x16.tsv` or
`6x6_box3x2.tsv`. Times are for the whole process on one thread, with uniqueness proved.

The peers are ready programs, and each is left out unless its variable names one: SUDOKU_PEER (the
driver in scripts/peer), LARGE_SUDOKU_SOLVER (sigh/Large-Sudoku-Solver) and CADICAL.
"""

import argparse
import csv
import itertools
import math
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from answers import WrongAnswer
from timing import Contender, build_gridmill, common_backend, print_header, print_row, race

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"

# A table is repeated until it has about so many cells, and so many puzzles are generated.
CELLS_TO_SOLVE = 4_000_000
PUZZLES_TO_GENERATE = 10_000

# The boxes, the number and the options of the generated puzzles that --speculation searches.
LARGE_TREES = [
    ((4, 4), 300, []),
    ((5, 5), 3, ["--stop-at", "295"]),
    ((5, 5), 1, ["--stop-at", "286"]),
]

# The boxes, the number and the options of the puzzles that --generating makes.
TO_GENERATE = [
    ((2, 4), 5000, []),
    ((2, 5), 2000, []),
    ((3, 4), 1000, []),
    ((4, 4), 2000, ["--stop-at", "128"]),
    ((4, 4), 500, ["--stop-at", "100"]),
    ((4, 4), 200, []),
    ((2, 8), 20, []),
    ((5, 5), 200, ["--stop-at", "350"]),
    ((5, 5), 50, ["--stop-at", "310"]),
    ((5, 5), 10, ["--stop-at", "300"]),
    ((5, 5), 3, ["--stop-at", "295"]),
    ((5, 5), 1, ["--stop-at", "289"]),
]

# The seeds of the orders in which each is searched, since one search may be lucky.
ORDERS = ["1", "2", "3"]


@dataclass(frozen=True)
class Shape:
    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"

    @property
    def size(self) -> int:
        return self.rows * self.columns

    def units(self) -> list[list[int]]:
        size = self.size
        units: list[list[int]] = [[] for _ in range(3 * size)]
        for row, column in itertools.product(range(size), repeat=2):
            box = row // self.rows * self.rows + column // self.columns
            for unit in row, size + column, 2 * size + box:
                units[unit].append(row * size + column)
        return units


@dataclass(frozen=True)
class Table:
    name: str
    shape: Shape
    puzzles: list[str]
    statuses: list[str]

    @staticmethod
    def load(path: Path) -> "Table":
        with path.open() as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        size = math.isqrt(len(rows[0]["puzzle"]))
        box = re.search(r"box(\d+)x", path.stem)
        height = int(box[1]) if box else math.isqrt(size)
        puzzles, statuses = ([row[key] for row in rows] for key in ("puzzle", "status"))
        return Table(path.stem, Shape(height, size // height), puzzles, statuses)

    def each(self) -> Iterator["Table"]:
        for puzzle, status in zip(self.puzzles, self.statuses, strict=True):
            yield Table(self.name, self.shape, [puzzle], [status])

    def check_solution(self, puzzle: str, solution: str, units: list[list[int]]) -> None:
        """By the rules alone. If the status is `unique`, only one grid can pass."""
        digits = set(SYMBOLS[1 : self.shape.size + 1])
        if not (
            len(solution) == len(puzzle)
            and all(clue in (".", digit) for clue, digit in zip(puzzle, solution, strict=True))
            and all({solution[cell] for cell in unit} == digits for unit in units)
        ):
            raise WrongAnswer(f"{self.name}: {solution} does not solve {puzzle}")

    def check(self, path: Path, copies: int = 1) -> None:
        """Takes lines of a solution, with the status after it unless that is `unique`."""
        lines, units = path.read_text().splitlines(), self.shape.units()
        if len(lines) != copies * len(self.puzzles):
            raise WrongAnswer(f"{self.name}: there are {len(lines)} answers")
        expected = itertools.cycle(zip(self.puzzles, self.statuses, strict=True))
        for line, (puzzle, status) in set(zip(lines, expected, strict=False)):
            solution, found, *_ = [*line.split(), "unique"]
            if found != status:
                raise WrongAnswer(f"{self.name}: {puzzle} is {status}, not {found}")
            self.check_solution(puzzle, solution.rpartition(":")[2], units)


@dataclass(frozen=True)
class Bench:
    gridmill: str
    backend: list[str]
    scratch: Path
    rounds: int

    def file(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def solving(
        self,
        table: Table,
        copies: int = 1,
        peer: str | None = None,
        options: Sequence[str] = ("-j1",),
    ) -> Contender:
        source = self.file(f"{table.name}.txt", "\n".join(table.puzzles * copies) + "\n")
        own = [self.gridmill, "solve", str(source), "--box", str(table.shape), "--quiet", *options]
        return Contender(
            [peer, "solve"] if peer else own + self.backend,
            self.scratch / "answers",
            copies * len(table.puzzles),
            lambda path: table.check(path, copies),
            stdin=source,
        )

    def generate(self, shape: Shape, count: int, *options: str) -> list[str]:
        command = [self.gridmill, "generate", "--box", str(shape), "-n", str(count), "--seed", "1"]
        return [*command, "--quiet", *self.backend, *options]

    def generated(self, name: str, shape: Shape, count: int, *options: str) -> Table:
        puzzles = subprocess.check_output(self.generate(shape, count, *options), text=True).split()
        return Table(name, shape, puzzles, ["unique"] * count)

    def generating(self, shape: Shape) -> Contender:
        def check(path: Path) -> None:
            some = path.read_text().split()[::20]
            self.solving(Table("generated", shape, some, ["unique"] * len(some))).run()

        command = self.generate(shape, PUZZLES_TO_GENERATE, "-j1")
        return Contender(command, self.scratch / "made", PUZZLES_TO_GENERATE, check)

    def large_solver(self, program: str, one: Table) -> Contender:
        """It stops at two solutions, as gridmill does."""
        size, (puzzle,) = one.shape.size, one.puzzles
        cells = [str(SYMBOLS.index(symbol) or ".") for symbol in puzzle]
        rows = (" ".join(cells[first : first + size]) for first in range(0, len(cells), size))
        source = self.file("grid.txt", "\n".join(rows) + "\n")

        def check(path: Path) -> None:
            digits = "".join(SYMBOLS[int(word)] for word in re.findall(r"\d+", path.read_text()))
            if len(digits) != len(puzzle) * (1 if one.statuses == ["unique"] else 2):
                raise WrongAnswer(f"{program} has the wrong number of solutions for {puzzle}")
            one.check_solution(puzzle, digits[: len(puzzle)], one.shape.units())

        return Contender([program, "solve", str(source)], self.scratch / "grids", 1, check)

    def cadical_seconds(self, program: str, one: Table) -> float:
        """For a first solution alone, from clauses that are already on disk."""
        (puzzle,) = one.puzzles
        variables, clauses = encode(puzzle, one.shape)
        lines = [f"p cnf {len(variables)} {len(clauses)}"]
        lines += [" ".join(map(str, [*clause, 0])) for clause in clauses]
        command = [program, "-q", str(self.file("puzzle.cnf", "\n".join(lines) + "\n"))]
        start = time.perf_counter()
        output = subprocess.run(command, capture_output=True, text=True).stdout
        seconds = time.perf_counter() - start
        solution = list(puzzle)
        for number in re.findall(r" ([1-9]\d*)", output):
            cell, symbol = variables[int(number) - 1]
            solution[cell] = symbol
        one.check_solution(puzzle, "".join(solution), one.shape.units())
        return seconds


def encode(puzzle: str, shape: Shape) -> tuple[list[tuple[int, str]], list[list[int]]]:
    """A variable for each candidate that the clues leave. Of those in a cell exactly one holds, and
    so of those for a digit in a unit."""
    units, digits = shape.units(), SYMBOLS[1 : shape.size + 1]
    barred = {(cell, puzzle[peer]) for unit in units for cell in unit for peer in unit}
    empty = [cell for cell, symbol in enumerate(puzzle) if symbol == "."]
    variables = [each for each in itertools.product(empty, digits) if each not in barred]
    numbers = {variable: number for number, variable in enumerate(variables, 1)}
    choices = [[(cell, digit) for digit in digits] for cell in empty]
    choices += [[(cell, digit) for cell in unit] for unit in units for digit in digits]
    some = [[numbers[each] for each in choice if each in numbers] for choice in choices]
    pairs = {(-a, -b) for choice in some for a, b in itertools.combinations(choice, 2)}
    return variables, [choice for choice in some if choice] + [list(pair) for pair in sorted(pairs)]


def time_batches(bench: Bench, tables: list[Table]) -> None:
    def many(table: Table, peer: str | None = None) -> Contender:
        cells = len(table.puzzles) * table.shape.size**2
        return bench.solving(table, math.ceil(CELLS_TO_SOLVE / cells), peer)

    nine = Shape(3, 3)
    solving = {"easy 9x9": many(bench.generated("easy", nine, 2000, "--stop-at", "38"))}
    if peer := os.environ.get("SUDOKU_PEER"):
        solving["`sudoku`, typical 9x9"] = many(bench.generated("typical", nine, 2000), peer)
    solving |= {table.name: many(table) for table in tables if table.shape.size < 25}
    times = race(solving, bench.rounds)
    print_header("Solving", "Microseconds", "In easy 9x9", "In typical 9x9 by `sudoku`")
    for name, each in times.items():
        by_peer = f"{each / times['`sudoku`, typical 9x9']:.2f}" if peer else "-"
        print_row([name, f"{each:.3f}", f"{each / times['easy 9x9']:.2f}", by_peer])

    shapes = [nine, Shape(2, 2), Shape(2, 3)]
    times = race({f"{x.size}x{x.size}": bench.generating(x) for x in shapes}, bench.rounds)
    print()
    print_header("Generating, minimal", "Microseconds", "In 9x9")
    for name, each in times.items():
        print_row([name, f"{each:.2f}", f"{each / times['9x9']:.2f}"])


def time_one_by_one(bench: Bench, table: Table) -> None:
    timers: dict[str, Callable[[Table], float]] = {
        "gridmill": lambda one: bench.solving(one).run() / 1e6
    }
    if large := os.environ.get("LARGE_SUDOKU_SOLVER"):
        timers["Large-Sudoku-Solver"] = lambda one: bench.large_solver(large, one).run() / 1e6
    if cadical := os.environ.get("CADICAL"):
        timers["CaDiCaL, first solution"] = lambda one: bench.cadical_seconds(cadical, one)
    times: dict[str, list[float]] = {name: [] for name in timers}
    for one in table.each():
        for name, timer in timers.items():
            times[name].append(min(timer(one) for _ in range(bench.rounds)))
    print()
    print_header(f"{table.name}, a process for each", "Seconds in all", "At worst")
    for name, seconds in times.items():
        print_row([name, f"{sum(seconds):.2f}", f"{max(seconds):.3f}"])


def time_generating(bench: Bench) -> None:
    print()
    print_header("Size", "Boxes", "Clues", "Puzzles", "Milliseconds for each")
    for boxes, count, stop in TO_GENERATE:
        shape = Shape(*boxes)
        start = time.perf_counter()
        table = bench.generated("made", shape, count, "-j1", *stop)
        each = (time.perf_counter() - start) * 1e3 / count
        bench.solving(table).run()
        clues = sum(len(puzzle.replace(".", "")) for puzzle in table.puzzles) / count
        goal = f"`{' '.join(stop)}`" if stop else f"minimal, about {clues:.0f}"
        cost = f"{each:,.0f}" if each >= 10 else f"{each:.2f}"
        print_row([f"{shape.size}x{shape.size}", str(shape), goal, f"{count:,}", cost])


def time_speculation(bench: Bench) -> None:
    def seconds(table: Table, *options: str) -> float:
        runs = (bench.solving(table, options=[*options, "--random-order", x]) for x in ORDERS)
        return sum(each.run() * each.count / 1e6 for each in runs) / len(ORDERS)

    print()
    print_header("Puzzles", "Goal", "Sequential, seconds", "Speculate, 2 threads", "Speedup")
    for boxes, count, stop in LARGE_TREES:
        shape = Shape(*boxes)
        table = bench.generated("trees", shape, count, *stop)
        name = f"{count} of {shape.size}x{shape.size}, {' '.join(stop) or 'minimal'}"
        for goal, options in ("first solution", ["--first"]), ("proof", []):
            alone = seconds(table, *options, "--engine", "scalar", "-j1")
            shared = seconds(table, *options, "--engine", "speculate", "-j2")
            print_row([name, goal, f"{alone:.2f}", f"{shared:.2f}", f"{alone / shared:.2f}x"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=1, help="0 only checks the answers")
    parser.add_argument("--generating", action="store_true", help="also time making large puzzles")
    parser.add_argument("--speculation", action="store_true", help="also time parallel search")
    options = parser.parse_args()
    gridmill = build_gridmill()
    tables = [Table.load(path) for path in sorted(options.folder.glob("*.tsv"))]
    if not tables:
        parser.error(f"there is no table in {options.folder}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(gridmill, common_backend(gridmill), Path(scratch), options.rounds)
        for table in tables:
            bench.solving(table).run()
        print(f"All {sum(len(table.puzzles) for table in tables)} answers are right.\n")
        if options.rounds > 0:
            time_batches(bench, tables)
            for table in tables:
                if table.shape.size == 25:
                    time_one_by_one(bench, table)
        if options.generating:
            time_generating(bench)
        if options.speculation:
            time_speculation(bench)


if __name__ == "__main__":
    main()
