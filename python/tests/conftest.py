"""The real command, sample puzzles, and the guard on addresses."""

import os
import subprocess
from pathlib import Path

import pytest

import loopback
from reference import ROOT


@pytest.fixture(scope="session")
def address_log(tmp_path_factory):
    log = tmp_path_factory.mktemp("guard") / "foreign-addresses"
    log.touch()
    loopback.guard(log)
    return log


@pytest.fixture(autouse=True)
def _only_loopback(address_log):
    yield
    assert address_log.read_text() == ""


@pytest.fixture(scope="session")
def command():
    """Runs `gridmill ARGS`, and gives the lines that it writes."""
    binary = Path(os.environ.get("GRIDMILL", ROOT / "target/release/gridmill"))
    assert binary.exists(), "run `cargo build --release`, or set GRIDMILL to the command's path"

    def run(*args, puzzles=()):
        text = "".join(f"{puzzle}\n" for puzzle in puzzles)
        arguments = [binary, *map(str, args), "-q"]
        done = subprocess.run(arguments, input=text, capture_output=True, text=True, timeout=60)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout.splitlines()

    return run
