#!/usr/bin/env python3
"""Checks every cover of a folder of DLX files with an EXPECTED.tsv, and times the counting.

Times are seconds for the whole process. The peers are the `dlx` crate and, if it is on the PATH,
miniexact (`pip install miniexact`).
"""

import argparse
import csv
import shutil
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from answers import WrongAnswer
from timing import Contender, build_gridmill, build_peer, print_header, print_row, race

# The same count as this file's, by the `pentomino` command.
DISTINCT_6X10 = "pent6x10_xquad.dlx"
THREADS = ("-j1", "-j2")


def check_covers(gridmill: str, path: Path, solutions: int) -> None:
    """Checks the listed covers by the rules alone, and the count at several thread counts."""
    lines = [line.split() for line in path.read_text().splitlines()]
    header, *options = [words for words in lines if words and not words[0].startswith("|")]
    primary = header[: header.index("|")] if "|" in header else header
    listed = subprocess.check_output([gridmill, "cover", "-q", str(path)], text=True).splitlines()
    covers = {frozenset(map(int, line.split())) for line in listed}
    if not len(listed) == len(covers) == solutions:
        raise WrongAnswer(f"{path}: {len(listed)} covers, of which {len(covers)} differ")
    for cover in covers:
        entries = [entry for number in cover for entry in options[number - 1]]
        plain = [entry for entry in entries if ":" not in entry]
        held = Counter(plain + [entry.split(":")[0] for entry in set(entries) - set(plain)])
        if max(held.values(), default=1) > 1 or any(item not in held for item in primary):
            raise WrongAnswer(f"{path}: {sorted(cover)} is no cover")
    for threads in (1, 2, 16):
        command = [gridmill, "cover", "-q", "--count", f"-j{threads}", str(path)]
        if subprocess.check_output(command, text=True) != f"{solutions}\n":
            raise WrongAnswer(f"{path}: the count is wrong on {threads} threads")


def measure(gridmill: str, path: Path, solutions: int, rounds: int) -> None:
    def check(output: Path) -> None:
        last_line = output.read_text().splitlines()[-1]
        if last_line not in (str(solutions), f"Found {solutions} solutions!"):
            raise WrongAnswer(f"{path}: a timed run said {last_line}")

    ours = {path.stem: [gridmill, "cover", "-q", "--count", str(path)]}
    if path.name == DISTINCT_6X10:
        ours["`pentomino 6x10`"] = [gridmill, "pentomino", "6x10", "-q", "--count"]
    peers = {"crate": [build_peer("dlx"), str(path)]}
    if miniexact := shutil.which("miniexact"):
        # It exits with a SAT solver's status, and cannot count without printing.
        algorithm = "-c" if ":" in path.read_text() else "-x"
        peers["miniexact"] = ["sh", "-c", '"$@"; true', "-", miniexact, algorithm, "-e", str(path)]
    commands = peers | {f"{n}{j}": [*command, j] for n, command in ours.items() for j in THREADS}
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "out.txt"
        best = race({n: Contender(c, output, 10**6, check) for n, c in commands.items()}, rounds)
    for name in ours:
        one, two = (best[f"{name}{threads}"] for threads in THREADS)
        times = [f"{best[peer]:.3f}" if peer in best else "-" for peer in ("miniexact", "crate")]
        lead = min(best[peer] for peer in peers) / one
        print_row([name, *times, f"{one:.3f}", f"{lead:.1f}x", f"{one / two:.2f}x"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--files", nargs="+", metavar="NAME", help="only these, without .dlx")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each; 0 only checks")
    args = parser.parse_args()
    with (args.folder / "EXPECTED.tsv").open(newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    problems = [(args.folder / row["file"], int(row["solutions"])) for row in rows]
    problems = [each for each in problems if not args.files or each[0].stem in args.files]
    if not problems:
        raise WrongAnswer(f"{args.folder}/EXPECTED.tsv lists no such file")
    gridmill = build_gridmill()
    for path, solutions in problems:
        check_covers(gridmill, path, solutions)
        print(f"{path.name}: all {solutions} covers are right")
    if args.rounds > 0:
        print_header("Problem", "miniexact", "`dlx`", "gridmill", "Lead", "2 threads")
        for path, solutions in problems:
            measure(gridmill, path, solutions, args.rounds)


if __name__ == "__main__":
    main()
