#!/usr/bin/env python3
"""Checks and times `rate --nested` and the optional columns of `rate`, on published values.

The folder holds nested.tsv, pearl.tsv and depth.tsv. Set SKFR to a ready skfr binary to time it on
nested.tsv as well. Times are CPU times of whole processes on one thread.
"""

import argparse
import csv
import os
import resource
import subprocess
import tempfile
from pathlib import Path

from answers import WrongAnswer
from bench_rate import check_soundness
from timing import build_gridmill, build_peer, print_header, print_row

Table = list[dict[str, str]]


def read_table(path: Path) -> Table:
    return list(csv.DictReader(path.read_text().splitlines(), delimiter="\t"))


def lines_of(table: Table) -> str:
    return "".join(row["puzzle"] + "\n" for row in table)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def rate(gridmill: str, table: Table, columns: str, *flags: str) -> tuple[Table, float]:
    """The columns that gridmill gives, and the milliseconds for each puzzle."""
    command = [gridmill, "rate", "-q", "-j1", "--columns", columns, *flags]
    before = cpu_seconds()
    output = subprocess.check_output(command, input=lines_of(table), text=True)
    return list(csv.DictReader(output.splitlines())), 1e3 * (cpu_seconds() - before) / len(table)


def rate_with_skfr(skfr: str, table: Table) -> tuple[Table, float]:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "in.txt").write_text(lines_of(table))
        before = cpu_seconds()
        one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
        subprocess.run(
            [skfr, "--input=in"], cwd=scratch, env=one_thread, check=True, capture_output=True
        )
        time = 1e3 * (cpu_seconds() - before) / len(table)
        lines = Path(scratch, "in_rat.txt").read_text().splitlines()
    return [{"rating": line[85:].split("/")[0]} for line in lines], time


def compare_ratings(name: str, table: Table, found: Table, time: float) -> bool:
    """Prints a row, and says whether the ratings are close enough to the published ones."""
    pairs = zip(found, table, strict=True)
    tenths = [round(10 * (float(ours["rating"]) - float(row["rating"]))) for ours, row in pairs]
    shares = [sum(abs(error) <= most for error in tenths) / len(tenths) for most in (0, 1, 3)]
    drift = sum(tenths) / len(tenths) / 10
    print_row([name, *(f"{share:.1%}" for share in shares), f"{drift:+.3f}", f"{time:,.0f}"])
    return shares[1] >= 0.85 and shares[2] >= 0.98 and abs(drift) <= 0.05


def check_column(gridmill: str, path: Path, column: str, least_share: float) -> None:
    table = read_table(path)
    found, time = rate(gridmill, table, column)
    equal = sum(ours[column] == row[column] for ours, row in zip(found, table, strict=True))
    print_row([column, path.name, f"{equal} of {len(table)}", f"{time:.2f}"])
    if equal < least_share * len(table):
        raise WrongAnswer(f"{path}: {column} is right for only {equal} of {len(table)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, help="use every Nth puzzle of nested.tsv")
    args = parser.parse_args()
    gridmill, table = build_gridmill(), read_table(args.folder / "nested.tsv")[:: args.every]

    print_header("Rater", "Equal", "Within 0.1", "Within 0.3", "Mean error", "Milliseconds")
    if not compare_ratings("gridmill", table, *rate(gridmill, table, "rating", "--nested")):
        raise WrongAnswer("the nested ratings are too far from the published ones")
    if skfr := os.environ.get("SKFR"):
        compare_ratings("skfr", table, *rate_with_skfr(skfr, table))
    check_soundness(gridmill, build_peer(), [row["puzzle"] for row in table[::4]], "--nested")

    print_header("Column", "File", "Equal", "Milliseconds")
    check_column(gridmill, args.folder / "pearl.tsv", "pearl", 0.98)
    check_column(gridmill, args.folder / "pearl.tsv", "diamond", 0.98)
    check_column(gridmill, args.folder / "depth.tsv", "depth", 1)


if __name__ == "__main__":
    main()
