"""Dask gives the single machine's results: locally, on a cluster, and when a worker is killed."""

import io
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import psutil
import pyarrow.parquet as pq
import pytest
from distributed import Client

import gridmill
import gridmill.dask
import loopback
from reference import MIXED, PUZZLE


@pytest.fixture(scope="module")
def cluster(address_log, tmp_path_factory):
    """A scheduler and two workers, each a process of its own."""
    with ExitStack() as stack:

        def start(*scheduler):
            arguments = [sys.executable, Path(__file__).with_name("node.py"), address_log]
            node = subprocess.Popen(
                [*arguments, *scheduler],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                cwd=tmp_path_factory.mktemp("node"),
            )
            stack.enter_context(node)
            stack.callback(node.kill)
            return node

        scheduler = start()
        address = scheduler.stdout.readline().strip()
        workers = [start(address), start(address)]
        workers = {worker.stdout.readline().strip(): worker for worker in workers}
        assert all(each.startswith("tcp://127.0.0.1:") for each in [address, *workers])
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)


@pytest.fixture(params=["local", "cluster"])
def scheduler(request):
    return request.getfixturevalue("cluster").address if request.param == "cluster" else None


def as_text(frame):
    return pd.read_csv(io.StringIO(frame.to_csv(index=False)), dtype=str)


def table(lines):
    return pd.read_csv(io.StringIO("\n".join(lines)), dtype=str)


def load(paths):
    if paths[0].endswith(".csv"):
        return pd.concat([pd.read_csv(path, dtype=str) for path in paths], ignore_index=True)
    return as_text(pd.concat(map(pd.read_parquet, paths)))


@pytest.mark.parametrize("format", ["csv", "parquet"])
@pytest.mark.parametrize(
    ("name", "columns"), [("solve", "solution,status"), ("rate", "status,rating,technique,steps")]
)
def test_a_column_gets_the_answers_of_the_command(
    command, scheduler, tmp_path, name, columns, format
):
    puzzles = [puzzle.replace(".", "0") for puzzle in MIXED]
    source = pd.DataFrame({"id": range(len(puzzles)), "quiz": puzzles})
    if format == "csv":
        source.to_csv(tmp_path / "in.csv", index=False)
        frame = dd.read_csv(tmp_path / "in.csv", dtype={"quiz": str}, blocksize=4000)
    else:
        source.to_parquet(tmp_path / "in.parquet", row_group_size=50)
        frame = dd.read_parquet(tmp_path / "in.parquet", split_row_groups=True)
    assert frame.npartitions > 2
    answered = getattr(gridmill.dask, name)(frame, "quiz")
    paths = gridmill.dask.write(answered, tmp_path / "out", format=format, scheduler=scheduler)
    expected = as_text(source).join(table(command(name, "--columns", columns, puzzles=puzzles)))
    pd.testing.assert_frame_equal(load(paths), expected)


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_parts_hold_the_corpus_of_the_command(command, scheduler, tmp_path, monkeypatch, format):
    monkeypatch.chdir(tmp_path)
    frame = gridmill.dask.generate(115, 3, start=20, part_size=10, difficulty="medium")
    paths = gridmill.dask.write(frame, "corpus", format=format, scheduler=scheduler)
    assert paths == sorted(map(str, (tmp_path / "corpus").iterdir()))
    whole = command("generate", "-n", 135, "--seed", 3, "--difficulty", "medium", "--format", "csv")
    pd.testing.assert_frame_equal(load(paths), table(whole[:1] + whole[21:]))
    with pytest.raises(FileExistsError, match="not empty"):
        gridmill.dask.write(frame, "corpus")


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_paths_are_right_when_dask_merges_partitions(tmp_path, format):
    gridmill.dask.write(gridmill.dask.generate(120, 1, part_size=10), tmp_path / "in")
    solved = gridmill.dask.solve(dd.read_parquet(tmp_path / "in", columns=["puzzle"]))
    paths = gridmill.dask.write(solved.solution, tmp_path / "out", format=format)
    assert load(paths).solution.tolist() == gridmill.to_strings(gridmill.generate(120, 1).solutions)


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_named_index_is_written(tmp_path, format):
    frame = pd.DataFrame({"puzzle": [PUZZLE] * 4}, pd.Index([5, 7, 8, 9], name="id"))
    paths = gridmill.dask.write(dd.from_pandas(frame, 2), tmp_path, format=format)
    read = pd.read_csv if format == "csv" else lambda path: pd.read_parquet(path).reset_index()
    assert pd.concat(map(read, paths))["id"].tolist() == [5, 7, 8, 9]


def test_list_columns_are_written_with_one_type(tmp_path):
    tags = [None, [], [1, 2], [3], None, None]
    with dask.config.set({"dataframe.convert-string": False}):
        frame = dd.from_pandas(pd.DataFrame({"puzzle": [PUZZLE] * 6, "tags": tags}), 3)
        gridmill.dask.write(gridmill.dask.solve(frame), tmp_path)
    assert pq.read_table(tmp_path)["tags"].to_pylist() == tags


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_failed_task_leaves_no_part_and_allows_a_rerun(tmp_path, format):
    frame = dd.from_pandas(pd.DataFrame({"puzzle": [PUZZLE] * 4 + ["bad"] + [PUZZLE] * 4}), 9)
    with pytest.raises(ValueError, match="partition 4"):
        gridmill.dask.write(gridmill.dask.solve(frame), tmp_path, format=format)
    assert not list(tmp_path.glob("part*"))
    (tmp_path / f"_{'0' * 32}-3.unfinished").write_text("left by a run that was killed")
    paths = gridmill.dask.write(
        gridmill.dask.solve(frame, errors="coerce"), tmp_path, format=format
    )
    assert len(load(paths)) == 9


def test_work_goes_to_the_cluster(cluster, tmp_path):
    frame = gridmill.dask.generate(8, 1, part_size=1)
    frame = frame.map_partitions(lambda part: part.assign(pid=os.getpid()))
    workers = {str(worker.pid) for worker in cluster.workers.values()}
    by_address = gridmill.dask.write(frame, tmp_path / "a", scheduler=cluster.address)
    with Client(cluster.address):
        by_default = gridmill.dask.write(frame, tmp_path / "b", format="csv")
    with Client(cluster.address, set_as_default=False) as client:
        by_client = gridmill.dask.write(frame, tmp_path / "c", scheduler=client)
    for paths in by_address, by_default, by_client:
        assert set(load(paths).pid) <= workers
    assert set(frame.compute().pid) == {os.getpid()}


def test_the_cluster_has_no_socket_off_loopback(cluster):
    nodes = [cluster.scheduler, *cluster.workers.values()]
    sockets = [each for node in nodes for each in psutil.Process(node.pid).net_connections()]
    assert {end.ip for each in sockets for end in (each.laddr, each.raddr) if end} == {"127.0.0.1"}


# The last to use the cluster, which it leaves a worker short.
def test_a_killed_worker_changes_nothing(cluster, command, tmp_path):
    """The victim's third task waits to be killed, so work is lost whatever the timing."""
    victim = next(iter(cluster.workers.values()))
    pid, marks = victim.pid, tmp_path / "marks"
    marks.mkdir()

    def stall(part):
        if os.getpid() == pid:
            (marks / str(part["index"].iloc[0])).touch()
            if len(os.listdir(marks)) == 3:
                time.sleep(600)
        while len(os.listdir(marks)) < 3 and os.getpid() != pid:
            time.sleep(0.01)
        return part

    frame = gridmill.dask.generate(20_000, 9, part_size=500)
    frame = gridmill.dask.solve(frame.map_partitions(stall, meta=frame).drop(columns="solution"))
    with ThreadPoolExecutor() as threads:
        job = threads.submit(
            gridmill.dask.write, frame, tmp_path / "out", scheduler=cluster.address
        )
        while len(os.listdir(marks)) < 3 and not job.done():
            time.sleep(0.01)
        assert not job.done(), job.result()
        victim.kill()
        paths = job.result()
    expected = table(command("generate", "-n", 20_000, "--seed", 9, "--format", "csv"))
    pd.testing.assert_frame_equal(load(paths), expected.assign(status="unique"), check_like=True)


def test_bad_rows_are_named_or_marked():
    puzzles = dd.from_pandas(pd.Series([PUZZLE, PUZZLE, PUZZLE, None]), npartitions=2)
    with pytest.raises(ValueError, match="partition 1, row 1: the puzzle is missing"):
        gridmill.dask.solve(puzzles).compute()
    for call in gridmill.dask.solve, gridmill.dask.rate:
        marked = call(puzzles, errors="coerce").compute()
        assert marked.status.tolist() == ["unique"] * 3 + ["invalid"]
        assert marked.detail.dropna().to_dict() == {3: "the puzzle is missing"}


def test_digits_read_as_numbers_are_never_misread(tmp_path):
    puzzles = [puzzle.replace(".", "0") for puzzle in MIXED]
    (tmp_path / "in.csv").write_text("\n".join(["puzzle", *puzzles]))
    with pytest.raises(ValueError, match="dtype=str"):
        gridmill.dask.solve(dd.read_csv(tmp_path / "in.csv", dtype=float))
    # pandas 2 leaves such long numbers as text, and pandas 3 drops their leading zeros.
    solved = gridmill.dask.solve(dd.read_csv(tmp_path / "in.csv"), errors="coerce").compute()
    is_damaged = solved.puzzle != puzzles
    assert solved.detail[is_damaged].notna().all()
    expected = np.where(is_damaged, "invalid", gridmill.solve(puzzles).status)
    assert solved.status.tolist() == expected.tolist()


def test_empty_frames_keep_their_columns():
    frame = gridmill.dask.rate(gridmill.dask.solve(gridmill.dask.generate(0, 1)))
    assert frame.compute().shape == (0, 10)
    assert frame.compute().dtypes.equals(frame.dtypes)


def test_mistakes_are_refused_before_any_work():
    with pytest.raises(ValueError, match="from 17 to 81 clues"):
        gridmill.dask.generate(10**9, 1, clues=5)
    with pytest.raises(ValueError, match="no column 'quiz'"):
        gridmill.dask.solve(gridmill.dask.generate(1, 1), "quiz")


def test_the_guard_tells_other_hosts_from_loopback():
    assert loopback.foreign_host("socket.connect", (None, ("elsewhere", 80))) == "'elsewhere'"
    assert loopback.foreign_host("socket.bind", (None, ("", 0))) == "''"
    assert loopback.foreign_host("socket.getaddrinfo", (None, 0)) == "None"
    assert loopback.foreign_host("socket.connect", (None, ("127.0.0.1", 80))) is None


def test_the_callers_columns_are_renamed_and_not_overwritten():
    own = {"solution": ["mine"], "status": ["new"], "input_status": ["old"], "rating": [1.0]}
    frame = dd.from_pandas(pd.DataFrame({"puzzle": gridmill.generate(1, 1).lines(), **own}))
    row = gridmill.dask.rate(gridmill.dask.solve(frame)).compute().iloc[0]
    kept = ["input_solution", "input_status_3", "input_status", "input_rating", "input_status_7"]
    assert row[kept].tolist() == ["mine", "new", "old", 1.0, "unique"]
    assert row["status"] == "unique"
    assert row["rating"] > 1.0


def test_small_puzzles_do_not_repeat_across_partitions(command):
    expected = command("generate", "-n", 3000, "--seed", 1, "--size", 4)
    frame = gridmill.dask.generate(2900, 1, start=100, part_size=1000, size=4)
    assert frame.npartitions == 3
    assert frame.compute()["puzzle"].tolist() == expected[100:]
    assert gridmill.generate(2900, 1, start=100, size=4, threads=3).lines() == expected[100:]
    assert len(set(expected)) == 3000
    with pytest.raises(ValueError, match="288"):
        gridmill.generate(289, 1, size=4, grids=True)
