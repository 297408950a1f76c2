"""Calls share the interpreter, stop at Ctrl-C, and work after a fork."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading

import pytest

import gridmill
from reference import EMPTY, MIXED, NESTED, ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

# Each would run for minutes or for ever. The timer's thread needs the GIL to announce the call.
ENDLESS = """
import threading, numpy as np, gridmill
hard = np.broadcast_to(gridmill.canon({nested!r}), (5_000_000, 81))
threading.Timer(0.2, print, ["running"], dict(flush=True)).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted", gridmill.solve(hard[:1]).status[0], flush=True)
"""


@pytest.mark.parametrize(
    "call",
    [
        "gridmill.solve(np.broadcast_to(hard[0], (20_000_000, 81)), threads=1)",
        f"gridmill.count({EMPTY!r})",
        "gridmill.rate(hard[:100_000])",
        "gridmill.canon(np.broadcast_to(np.uint8(1), (20_000_000, 81)), threads=1)",
        "gridmill.generate(1, 1, clues=17, max_attempts=10**15)",
        "gridmill.read('/dev/stdin')",
    ],
    ids=lambda call: call.split("(")[0],
)
@pytest.mark.timeout(30)
def test_a_call_releases_the_gil_and_stops_at_ctrl_c(call):
    with subprocess.Popen(
        [sys.executable, "-c", ENDLESS.format(nested=NESTED, call=call)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        # A shell's background jobs inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            assert child.stdout.readline() == "running\n"
            child.send_signal(signal.SIGINT)
            assert child.stdout.readline() == "interrupted unique\n"
            assert child.wait() == 0
        finally:
            child.kill()


def everything(_=None):
    return [
        gridmill.solve(MIXED * 30).lines(),
        gridmill.count(MIXED, limit=100_000).tolist(),
        gridmill.rate(MIXED[:20]).lines(),
        gridmill.canon(MIXED * 2).tolist(),
        gridmill.augment(MIXED, 2, seed=1).tolist(),
        gridmill.generate(100, 1).lines(),
        gridmill.read(ROOT / "datasets/easy.txt").tolist(),
    ]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_workers_work_even_if_the_parent_is_in_a_call():
    expected, done = everything(), threading.Event()

    def keep_busy():
        while not done.is_set():
            gridmill.solve(MIXED * 30)

    busy = threading.Thread(target=keep_busy)
    busy.start()
    try:
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
            results = pool.map_async(everything, range(4), chunksize=1).get(timeout=60)
    finally:
        done.set()
        busy.join()
    assert results == [expected] * 4
