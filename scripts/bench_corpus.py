#!/usr/bin/env python3
"""Times canon against the sudoku crate's solver, and measures dedup and split (on Linux)."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from answers import WrongAnswer
from bench_limits import peak_mebibytes
from timing import Contender, build_gridmill, build_peer, print_header, print_row, race

REPEATS = 8


def puzzles_in(path: Path) -> list[str]:
    return [line for line in path.read_text().splitlines() if len(line) == 81 and line[0] != "#"]


def has_lines(count: int) -> Callable[[Path], None]:
    def check(output: Path) -> None:
        if output.read_bytes().count(b"\n") != count:
            raise WrongAnswer(f"expected {count} lines")

    return check


def compare_speed(gridmill: str, peer: str, files: list[Path], folder: Path, rounds: int) -> None:
    print_header("Microseconds", "`sudoku` crate, solving", "`canon`", "Ratio")
    for path in files:
        lines = puzzles_in(path)
        puzzles, count = folder / "puzzles.txt", len(lines) * REPEATS
        puzzles.write_text("".join(line + "\n" for line in lines) * REPEATS)
        # The forms of disguised copies must come out, which leaves no room for a shortcut.
        disguise = [gridmill, "augment", "-q", "--copies", "1", "--seed", "1", str(puzzles)]
        canon = [gridmill, "canon", "-q", "-j1"]
        forms = subprocess.check_output(canon, input=subprocess.check_output(disguise))

        def check_forms(output: Path, forms: bytes = forms) -> None:
            if output.read_bytes() != forms:
                raise WrongAnswer("a disguise changed a form")

        contenders = {
            "peer": Contender([peer, "solve"], folder / "peer", count, has_lines(count), puzzles),
            "canon": Contender(canon, folder / "canon", count, check_forms, puzzles),
        }
        best = race(contenders, rounds)
        ratio = best["canon"] / best["peer"]
        print_row([path.name, f"{best['peer']:.2f}", f"{best['canon']:.2f}", f"{ratio:.2f}"])


def measure_memory(gridmill: str, count: int, folder: Path) -> None:
    puzzles, stats = str(folder / "many.txt"), folder / "stats.json"
    generate = ["generate", "-q", "-n", str(count), "--seed", "1"]
    subprocess.run([gridmill, *generate, "-o", puzzles], check=True)
    print_header(f"{count:,} distinct puzzles", "Seconds", "Peak MiB", "Bytes a puzzle")
    split = ["split", "--parts", "a=9,b=1", "-o", f"{folder}/{{}}"]
    jobs = {
        "solve": (["solve", "-o", f"{folder}/solved"], "unique"),
        "dedup": (["dedup"], "kept"),
        "split --by solution": ([*split, "--by", "solution"], "assigned"),
        "split": (split, "assigned"),
    }
    for name, (job, status) in jobs.items():
        peak = peak_mebibytes([gridmill, *job, "-q", "-j2", puzzles, "--stats", str(stats)])
        summary = json.loads(stats.read_text())
        if summary[status] != count:
            raise WrongAnswer(f"{name}: {summary[status]} of {count} were {status}")
        each = peak * 2**20 / count
        print_row([f"`{name}`", f"{summary['seconds']:.1f}", f"{peak:.0f}", f"{each:.1f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="lists of puzzles to time")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--distinct", type=int, help="measure memory on so many puzzles")
    parser.add_argument("--gridmill", help="a binary to use in place of a fresh build")
    parser.add_argument("--peer", help="likewise")
    args = parser.parse_args()
    gridmill = args.gridmill or build_gridmill()
    with tempfile.TemporaryDirectory() as folder:
        if args.files:
            compare_speed(
                gridmill, args.peer or build_peer(), args.files, Path(folder), args.rounds
            )
        if args.distinct:
            measure_memory(gridmill, args.distinct, Path(folder))


if __name__ == "__main__":
    main()
