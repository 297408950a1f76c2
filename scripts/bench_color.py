#!/usr/bin/env python3
"""Checks and times the coloring of a folder of DIMACS graphs with an EXPECTED.tsv.

Times are milliseconds for the whole process, on one thread.
"""

import argparse
import csv
import tempfile
from pathlib import Path

from answers import WrongAnswer
from timing import Contender, build_gridmill, print_header, print_row, race


def measure(gridmill: str, path: Path, chromatic_number: int, rounds: int) -> list[str]:
    lines = [line.split() for line in path.read_text().splitlines() if line.strip()]
    vertices = next(int(words[2]) for words in lines if words[0] == "p")
    edges = {frozenset(words[1:]) for words in lines if words[0] == "e" and words[1] != words[2]}

    def check(output: Path) -> None:
        first, *rest = [line.split() for line in output.read_text().splitlines()]
        names = [["l", str(vertex + 1)] for vertex in range(vertices)]
        if first != ["s", "col", str(chromatic_number)] or [words[:2] for words in rest] != names:
            raise WrongAnswer(f"{path}: no proved coloring in {chromatic_number} colors")
        colors = {vertex: int(color) for _, vertex, color in rest}
        is_proper = all(colors[a] != colors[b] for a, b in edges)
        if not is_proper or set(colors.values()) != set(range(1, chromatic_number + 1)):
            raise WrongAnswer(f"{path}: the coloring is wrong")

    command = [gridmill, "color", "-q", "-j1", "--time-limit", "60", str(path)]
    with tempfile.TemporaryDirectory() as scratch:
        best = race({"ours": Contender(command, Path(scratch) / "out.txt", 1000, check)}, rounds)
    sizes = (vertices, len(edges), chromatic_number)
    return [path.stem, *(f"{size:,}" for size in sizes), f"{best['ours']:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each; the best counts")
    args = parser.parse_args()
    with (args.folder / "EXPECTED.tsv").open(newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    if not rows:
        raise WrongAnswer(f"{args.folder}/EXPECTED.tsv lists no file")
    gridmill = build_gridmill()
    print_header("Graph", "Vertices", "Edges", "Colors", "Milliseconds")
    for row in rows:
        path, chromatic_number = args.folder / row["file"], int(row["chromatic_number"])
        print_row(measure(gridmill, path, chromatic_number, args.rounds))


if __name__ == "__main__":
    main()
