"""Builds the programs under test, and times whole processes against each other."""

import os
import platform
import subprocess
import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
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
    processes: int = 1

    def run(self) -> float:
        """Microseconds for each record."""
        outputs = [self.output.with_suffix(f".{n}") for n in range(self.processes)]
        with ExitStack() as files:
            start = time.perf_counter()
            running = [
                subprocess.Popen(
                    self.command + (["-o", str(output)] if self.names_its_output else []),
                    stdin=files.enter_context(open(self.stdin or os.devnull)),
                    stdout=None if self.names_its_output else files.enter_context(output.open("w")),
                )
                for output in outputs
            ]
            statuses = [process.wait() for process in running]
            seconds = time.perf_counter() - start
        if any(statuses):
            raise subprocess.CalledProcessError(max(statuses, key=abs), self.command)
        for output in outputs:
            self.check(output)
            output.unlink()
        return seconds / self.count / self.processes * 1e6

    def twice(self) -> "Contender":
        """Two separate processes at once, which shows what the machine's second core is worth."""
        return replace(self, processes=2)


def race(contenders: dict[str, Contender], rounds: int) -> dict[str, float]:
    """Each one's best time. They take turns, so that a noisy spell slows all alike."""
    times = [{name: each.run() for name, each in contenders.items()} for _ in range(rounds)]
    return {name: min(round_[name] for round_ in times) for name in contenders}


def build(package: Path, binary: str, *options: str, rustflags: str = "") -> str:
    target = package / "target"
    command = ["cargo", "build", "--quiet", "--release", "--target-dir", str(target), *options]
    subprocess.run(command, cwd=package, env=os.environ | {"RUSTFLAGS": rustflags}, check=True)
    return str(target / "release" / binary)


def build_gridmill() -> str:
    """A plain build, as users get, unless GRIDMILL names a ready one."""
    return os.environ.get("GRIDMILL") or build(ROOT, "gridmill")


def build_peer(name: str = "sudoku") -> str:
    """The peer crates do not choose instructions at run time, so they are built for this CPU."""
    native = "-C target-cpu=native"
    return build(ROOT / "scripts/peer", f"examples/{name}-peer", "--examples", rustflags=native)


def tdoku_binaries() -> list[str]:
    return [path for path in os.environ.get("TDOKU", "").split(":") if path]


def has_backend(gridmill: str, name: str) -> bool:
    command = [gridmill, "solve", "--backend", name, "." * 81]
    return subprocess.run(command, capture_output=True).returncode == 0


def common_backend(gridmill: str) -> list[str]:
    """The flags for AVX2, which most CPUs get. Without it, the CPU's best is timed."""
    return ["--backend", "avx2"] if has_backend(gridmill, "avx2") else []


def usual_runs(command: list[str]) -> dict[str, list[str]]:
    """A gridmill command on one thread, on two, and with AVX-512 if the CPU gets that."""
    gridmill = command[0]
    common = command + common_backend(gridmill)
    runs = {"one": [*common, "-j1"], "two": [*common, "-j2"]}
    if has_backend(gridmill, "avx512"):
        runs["avx512"] = [*command, "-j1"]
    return runs


def leads(peer: float, best: dict[str, float]) -> list[str]:
    """The cells for "Lead" and "AVX-512", from a peer's time and the times of `usual_runs`."""
    return [f"{peer / best[name]:.1f}x" if name in best else "-" for name in ("one", "avx512")]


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
