"""Times the package against the command on the same puzzles, after checking that they agree."""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import gridmill
import gridmill.dask

COMMAND = Path(__file__).resolve().parent.parent / "target/release/gridmill"

Contenders = dict[str, Callable[[], object]]


def command(*args: object) -> None:
    subprocess.run([str(COMMAND), *map(str, args), "-q"], check=True)


def race(title: str, contenders: Contenders, n: int, rounds: int) -> None:
    """Prints each one's best time. They take turns, so that a noisy spell slows all alike."""
    best = dict.fromkeys(contenders, float("inf"))
    for _ in range(rounds):
        for name, run in contenders.items():
            start = time.perf_counter()
            run()
            best[name] = min(best[name], time.perf_counter() - start)
    print(f"\n{title}: microseconds for each puzzle, and speed against the command")
    for name, seconds in best.items():
        print(f"  {name:<28}{seconds / n * 1e6:8.3f}{best['command'] / seconds:7.2f}x")


def solving(made: gridmill.Generated, folder: Path) -> Contenders:
    lines, source, output = made.lines(), folder / "in.txt", folder / "out.txt"
    source.write_text("\n".join(lines))
    command("solve", source, "-o", output)
    expected = output.read_text().splitlines()
    forms: dict[str, Iterable[object]] = {
        "uint8 array": made.puzzles,
        "int64 array": made.puzzles.astype(np.int64),
        "Fortran-ordered uint8 array": np.asfortranarray(made.puzzles),
        "list of strings": lines,
        "Series": pd.Series(lines),
    }
    contenders: Contenders = {
        "command": partial(command, "solve", source, "-o", output),
        "command, to /dev/null": partial(command, "solve", source, "-o", "/dev/null"),
    }
    for name, puzzles in forms.items():
        if gridmill.solve(puzzles).lines() != expected:
            raise SystemExit(f"the answers from a {name} are not the command's")
        contenders[name] = partial(gridmill.solve, puzzles)
    return contenders


def generating(n: int, folder: Path, scheduler: str | None) -> Contenders:
    def with_dask(scheduler: str | None) -> list[str]:
        frame = gridmill.dask.generate(n, 1, part_size=n // 4)
        return gridmill.dask.write(frame, tempfile.mkdtemp(dir=folder), scheduler=scheduler)

    output = folder / "out.csv"
    to_csv = partial(command, "generate", "-n", n, "--seed", 1, "-o", output)
    to_csv()
    expected = pd.read_csv(output, dtype=str).puzzle.tolist()
    parts = pd.concat(map(pd.read_parquet, with_dask(scheduler)))
    if not expected == gridmill.generate(n, 1).lines() == list(parts.puzzle):
        raise SystemExit("the puzzles are not the command's")
    return {
        "command": to_csv,
        "generate": partial(gridmill.generate, n, 1),
        "Dask on threads": partial(with_dask, None),
        **({"Dask on the cluster": partial(with_dask, scheduler)} if scheduler else {}),
    }


def scoring(rounds: int) -> None:
    """Times one call for each of some replies of 2 KB, half of which are wrong."""
    for size in (4, 9):
        made = gridmill.generate(1000, 1, size=size)
        grids = [
            "\n".join(" ".join(map(str, row)) for row in grid)
            for grid in made.solutions.reshape(-1, size, size)
        ]
        working = ("Row 3 lacks 1, 2 and 4, and column 2 has a 4, so r3c2 must be 2.\n" * 40)[:1800]
        for style in ("<think>{}</think><answer>{}</answer>", "{}\nThe solution is:\n{}"):
            replies = [style.format(working, grids[row - row % 2]) for row in range(len(grids))]
            pairs, best = list(zip(made.lines(), replies, strict=True)), float("inf")
            for _ in range(rounds):
                start = time.perf_counter()
                statuses = [gridmill.score([puzzle], [reply]).status[0] for puzzle, reply in pairs]
                best = min(best, time.perf_counter() - start)
            if set(statuses[::2]) != {"correct"}:
                raise SystemExit("a right answer was not graded as correct")
            print(f"{size}x{size} {style!r:<42}{best / len(pairs) * 1e6:6.1f} microseconds")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["easy", "minimal", "generate", "score"])
    parser.add_argument("-n", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--scheduler", help="also generate on the cluster at this address")
    args = parser.parse_args()
    if args.job == "score":
        return scoring(args.rounds)
    with tempfile.TemporaryDirectory() as folder:
        if args.job == "generate":
            contenders = generating(args.n, Path(folder), args.scheduler)
        else:
            made = gridmill.generate(args.n, 1, singles=45 if args.job == "easy" else None)
            contenders = solving(made, Path(folder))
        race(args.job, contenders, args.n, args.rounds)


if __name__ == "__main__":
    main()
