"""Builds the programs under test, and times whole processes against each other."""

import os
import platform
import subprocess
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass
class Contender:
    """A command that leaves `count` records in `output`, which `check` judges."""

    command: list[str]
    output: Path
    count: int
    check: Callable[[Path], None]
    stdin: Path | None = None
    names_its_output: bool = False

    def run(self) -> float:
        """Microseconds for each record."""
        self.output.unlink(missing_ok=True)
        stdout = os.devnull if self.names_its_output else self.output
        with open(self.stdin or os.devnull) as source, open(stdout, "w") as sink:
            start = time.perf_counter()
            subprocess.run(self.command, stdin=source, stdout=sink, check=True)
            seconds = time.perf_counter() - start
        self.check(self.output)
        self.output.unlink()
        return seconds / self.count * 1e6


def race(contenders: dict[str, Contender], rounds: int) -> dict[str, float]:
    """Each one's best time. They take turns, so that a noisy spell slows all alike."""
    times = [{name: each.run() for name, each in contenders.items()} for _ in range(rounds)]
    return {name: min(round_[name] for round_ in times) for name in contenders}


def build(package: Path, binary: str, rustflags: str = "") -> str:
    target = package / "target"
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target)]
    subprocess.run(command, cwd=package, env=os.environ | {"RUSTFLAGS": rustflags}, check=True)
    return str(target / "release" / binary)


def build_gridmill() -> str:
    """A plain build, as users get."""
    return build(ROOT, "gridmill")


def build_peer() -> str:
    """The `sudoku` crate does not choose instructions at run time, so it is built for this CPU."""
    return build(ROOT / "scripts/peer", "sudoku-peer", "-C target-cpu=native")


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    facts = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    family = f" (family {facts['cpu family']})" if "cpu family" in facts else ""
    return f"{facts.get('model name', platform.machine())}{family}, {os.cpu_count()} cores"


def print_row(cells: Iterable[str]) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*titles: str) -> None:
    print(f"{hardware()}\n")
    print_row(titles)
    print_row(["---"] + ["---:"] * (len(titles) - 1))
