#!/usr/bin/env python3
"""Times the corpus commands against the sudoku crate's solver, and measures their memory (Linux)."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from answers import WrongAnswer
from bench_limits import peak_mebibytes
from timing import Contender, build_gridmill, build_peer, print_header, print_row, race

REPEATS = 8


def has_lines(count: int) -> Callable[[Path], None]:
    def check(output: Path) -> None:
        if output.read_bytes().count(b"\n") != count:
            raise WrongAnswer(f"expected {count} lines")

    return check


def compare_speed(gridmill: str, peer: str, files: list[Path], folder: Path, rounds: int) -> None:
    print_header("Microseconds", "`sudoku` crate, solving", "`canon`", "Ratio")
    for path in files:
        lines = [line for line in path.read_text().splitlines() if len(line) == 81]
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


def measure_memory(gridmill: str, sample: Path, count: int, folder: Path) -> None:
    """Copies are all distinct under `--by exact`, and a class takes the same room however it is
    defined."""
    size = sum(len(line) == 81 for line in sample.read_text().splitlines())
    puzzles = str(folder / "many.txt")
    disguise = ["augment", "-q", "--copies", str(count // size), "--seed", "1", str(sample)]
    subprocess.run([gridmill, *disguise, "-o", puzzles], check=True)
    count = count // size * size
    print_header(f"{count:,} puzzles, 2 threads", "Seconds", "Peak MiB", "Bytes each")
    jobs = [["dedup", "--by", "exact"], ["split", "--parts", "a=9,b=1", "-o", f"{folder}/{{}}"]]
    for job in jobs:
        start = time.perf_counter()
        peak = peak_mebibytes([gridmill, *job, "-q", "-j2", puzzles])
        seconds = time.perf_counter() - start
        print_row([job[0], f"{seconds:.1f}", f"{peak:.0f}", f"{peak * 2**20 / count:.1f}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="lists of puzzles")
    parser.add_argument("--rounds", type=int, default=5, help="0 skips the timing")
    parser.add_argument("--distinct", type=int, default=10_000_000, help="0 skips the memory")
    parser.add_argument("--gridmill", help="a binary to use in place of a fresh build")
    parser.add_argument("--peer", help="likewise")
    args = parser.parse_args()
    gridmill = args.gridmill or build_gridmill()
    with tempfile.TemporaryDirectory() as folder:
        if args.rounds:
            compare_speed(gridmill, args.peer or build_peer(), args.files, Path(folder), args.rounds)
        if args.distinct:
            measure_memory(gridmill, args.files[0], args.distinct, Path(folder))


if __name__ == "__main__":
    main()
