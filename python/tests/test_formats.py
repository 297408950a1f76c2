"""The command's Parquet and NumPy files, against pyarrow and NumPy themselves."""

import datetime as dt
import decimal
import json
import uuid

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import gridmill

MADE = gridmill.generate(700, seed=5)
PUZZLES, SOLUTIONS = MADE.lines(), gridmill.to_strings(MADE.solutions)
HARDEST = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"


@pytest.mark.parametrize("codec", ["none", "snappy", "gzip", "zstd", "lz4", "brotli"])
@pytest.mark.parametrize("version", ["1.0", "2.0"])
def test_every_codec_and_page_version_is_read(tmp_path, codec, version):
    table = pa.table({"id": range(700), "answer": SOLUTIONS, "quiz": PUZZLES})
    options = {"row_group_size": 300, "data_page_size": 2000, "use_dictionary": version == "1.0"}
    pq.write_table(table, tmp_path / "t", compression=codec, data_page_version=version, **options)
    assert (gridmill.read(tmp_path / "t") == MADE.puzzles).all()


@pytest.mark.parametrize(
    ("kind", "boards"),
    [
        (pa.large_string(), PUZZLES),
        (pa.binary(), PUZZLES),
        (pa.binary(81), [puzzle.encode() for puzzle in PUZZLES]),
        (pa.dictionary(pa.int32(), pa.string()), PUZZLES),
        (pa.list_(pa.int8()), MADE.puzzles.tolist()),
        (pa.list_(pa.float32()), MADE.puzzles.tolist()),
        (pa.list_(pa.uint64(), 81), MADE.puzzles.tolist()),
        (pa.list_(pa.int64()), [[cell or None for cell in row] for row in MADE.puzzles.tolist()]),
        (pa.list_(pa.list_(pa.int32())), MADE.puzzles.reshape(-1, 9, 9).tolist()),
        (pa.list_(pa.string()), [[p[at : at + 9] for at in range(0, 81, 9)] for p in PUZZLES]),
        (pa.struct({"grid": pa.string()}), [{"grid": puzzle} for puzzle in PUZZLES]),
    ],
)
def test_boards_of_every_type_are_read_and_a_null_is_invalid(tmp_path, kind, boards):
    column = pa.array([*boards[:400], None, *boards[400:]], kind)
    pq.write_table(pa.table({"puzzle": column}), tmp_path / "t")
    assert (gridmill.read(tmp_path / "t", errors="skip") == MADE.puzzles).all()
    with pytest.raises(ValueError, match=":401: "):
        gridmill.read(tmp_path / "t")


def test_a_changed_byte_in_a_page_with_a_checksum_is_refused(tmp_path):
    path, options = tmp_path / "t.parquet", {"compression": "none", "write_statistics": False}
    pq.write_table(pa.table({"puzzle": PUZZLES}), path, write_page_checksum=True, **options)
    assert (gridmill.read(path) == MADE.puzzles).all()
    changed = PUZZLES[5].replace(".", "1", 1)
    path.write_bytes(path.read_bytes().replace(PUZZLES[5].encode(), changed.encode()))
    with pytest.raises(ValueError, match="checksum"):
        gridmill.read(path)


def test_columns_that_bear_on_the_puzzle_are_read_in_every_row(tmp_path):
    late = {"id": range(700), "puzzle": PUZZLES, "diagonal": [False] * 699 + [True]}
    pq.write_table(pa.table(late), tmp_path / "late", row_group_size=300)
    with pytest.raises(ValueError, match=":700: "):
        gridmill.read(tmp_path / "late")

    pq.write_table(pa.table({"puzzle": ["a title"] * 700, "cells": PUZZLES}), tmp_path / "titled")
    assert (gridmill.read(tmp_path / "titled", column="cells") == MADE.puzzles).all()


def test_what_is_written_has_the_right_types(command, tmp_path):
    puzzles = [*PUZZLES[:3], HARDEST, "." * 81]
    command("rate", "-o", tmp_path / "r.parquet", puzzles=puzzles)
    table = pq.read_table(tmp_path / "r.parquet")
    types = dict(zip(table.column_names, table.schema.types, strict=True))
    assert [types[name] for name in ("line", "puzzle", "rating", "steps", "techniques")] == [
        pa.int64(),
        pa.string(),
        pa.float64(),
        pa.int64(),
        pa.list_(pa.string()),
    ]
    rows = map(json.loads, command("rate", "--format", "jsonl", puzzles=puzzles))
    assert table.to_pylist() == list(rows)
    assert 9.5 in table["rating"].to_pylist()
    assert pd.read_parquet(tmp_path / "r.parquet")["puzzle"].tolist() == puzzles


def test_carried_columns_keep_their_types_and_values(command, tmp_path):
    moment = dt.datetime(1969, 12, 31, 23, 59, 58, 123000)
    carried = {
        "tiny": pa.array([-128, None, 127], pa.int8()),
        "huge": pa.array([2**64 - 1, 0, None], pa.uint64()),
        "word": pa.array([2**32 - 1, 0, None], pa.uint32()),
        "half": pa.array(np.array([0.1, -2, 65504], np.float16)),
        "single": pa.array([0.1, float("inf"), None], pa.float32()),
        "double": pa.array([0.1 + 0.2, -1e300, 5e-324]),
        "flag": pa.array([True, None, False]),
        "text": pa.array(['=1 "é"\n\\', "", None]),
        "digits": pa.array(["007", "1e5", "0x41"]),
        "bytes": pa.array([b"\xff\x00", b"0x41", b""]),
        "id": pa.array([uuid.UUID(int=7).bytes] * 3, pa.binary(16)),
        "price": pa.array([decimal.Decimal("-0.05"), None, 12], pa.decimal128(30, 2)),
        "day": pa.array([dt.date(1, 1, 1), dt.date(2024, 2, 29), None]),
        "clock": pa.array([dt.time(23, 59, 59, 5), None, dt.time()], pa.time64("us")),
        "local": pa.array([moment, None, moment], pa.timestamp("ms")),
        "utc": pa.array([1, -1, None], pa.timestamp("ns", "UTC")),
        "tags": pa.array([["a", None], [], None]),
        "deep": pa.array([[[1], [], None], None, [[None, 2]]], pa.list_(pa.list_(pa.int16()))),
        "turns": pa.array([[{"role": "user", "n": [1.5]}, None], [], [{"role": None, "n": None}]]),
        "map": pa.array([[("k", 1), ("l", None)], [], None], pa.map_(pa.string(), pa.int32())),
        "mask": pa.array([[0, 1] * 40 + [1], None, []], pa.list_(pa.int8())),
    }
    meta = pa.array([None, {"level": 3}, {"level": None}], pa.struct({"level": pa.int16()}))
    pq.write_table(pa.table({"puzzle": PUZZLES[:3], **carried, "meta": meta}), tmp_path / "in")
    command("solve", tmp_path / "in", "--keep-columns", "-o", tmp_path / "out.parquet")
    table = pq.read_table(tmp_path / "out.parquet")
    assert table["solution"].to_pylist() == SOLUTIONS[:3]
    assert table["meta.level"].combine_chunks() == pa.array([None, 3, None], pa.int16())
    for name, column in carried.items():
        assert table[name].combine_chunks().equals(column), name


def test_json_fields_get_the_narrowest_type(command, tmp_path):
    rows = [
        {"n": 1, "x": 1, "b": None, "list": [], "mixed": 1, "big": 2**70},
        {"n": None, "x": 2.5, "b": True, "list": [1, None], "mixed": "a", "big": 1},
    ]
    lines = [json.dumps({"puzzle": PUZZLES[0]} | row) for row in rows]
    command("convert", "--keep-columns", "-o", tmp_path / "o.parquet", puzzles=lines)
    table = pq.read_table(tmp_path / "o.parquet").select(list(rows[0]))
    text = pa.string()
    assert table.schema.types == [
        pa.int64(),
        pa.float64(),
        pa.bool_(),
        pa.list_(pa.int64()),
        text,
        text,
    ]
    assert table.to_pylist() == [row | {k: str(row[k]) for k in ("mixed", "big")} for row in rows]


def test_parts_agree_in_type_and_no_number_is_rounded(command, tmp_path):
    numbers = ["9007199254740993", "2", "1.5", "2.5"]
    rows = (
        f'{{"puzzle":"{puzzle}","n":{n}}}\n' for puzzle, n in zip(PUZZLES, numbers, strict=False)
    )
    (tmp_path / "in.jsonl").write_text("".join(rows))
    (tmp_path / "parts").mkdir()
    convert = ["convert", tmp_path / "in.jsonl", "--keep-columns", "-o"]
    for part in (1, 2):
        command(*convert, tmp_path / f"parts/{part}.parquet", "--shard", f"{part}/2")
    command(*convert, tmp_path / "whole.parquet")
    for name in ("parts", "whole.parquet"):
        assert pq.read_table(tmp_path / name)["n"].to_pylist() == numbers


def test_shards_are_parts_of_one_data_set(command, tmp_path):
    (tmp_path / "parts").mkdir()
    for part in range(1, 5):
        output = tmp_path / f"parts/{part}.parquet"
        command("generate", "-n", "3", "--seed", "5", "--shard", f"{part}/4", "-o", output)
    assert pq.read_table(tmp_path / "parts")["puzzle"].to_pylist() == PUZZLES[:3]


@pytest.mark.parametrize(
    "kind", ["u1", "i1", "<i2", ">u2", ">i4", "<u4", "<i8", ">u8", "f2", ">f8"]
)
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("shape", [(81,), (9, 9), (1, 9, 9)])
def test_arrays_of_every_type_and_order_are_read(tmp_path, kind, order, shape):
    array = MADE.puzzles.reshape(-1, *shape).astype(kind, order=order)
    np.save(tmp_path / "a.npy", array)
    np.savez_compressed(tmp_path / "a.npz", y=MADE.solutions, x=array, seed=5)
    for name in ("a.npy", "a.npz"):
        assert (gridmill.read(tmp_path / name) == MADE.puzzles).all()


def test_other_arrays_that_hold_boards(command, tmp_path):
    for array, count in [
        (np.array(PUZZLES), 700),
        (np.array(PUZZLES, "S"), 700),
        (MADE.puzzles[0].reshape(9, 9), 1),
        (np.where(MADE.puzzles == 0, -1, MADE.puzzles.astype(int)), 700),
        (np.stack([MADE.puzzles, MADE.solutions], 1), 700),
    ]:
        np.save(tmp_path / "a.npy", array)
        assert gridmill.to_strings(gridmill.read(tmp_path / "a.npy")) == PUZZLES[:count]
    np.save(tmp_path / "a.npy", MADE.puzzles + 1)
    assert command("convert", tmp_path / "a.npy", "--symbols", "2..10") == PUZZLES
    np.savez(tmp_path / "a.npz", train=MADE.puzzles[:500], test=MADE.puzzles[500:])
    assert command("convert", tmp_path / "a.npz", "--column", "test") == PUZZLES[500:]
    assert command("convert", tmp_path / "a.npz", "--member", "test.npy") == PUZZLES[500:]
    with pytest.raises(ValueError, match='"train" has 500, "test" has 200'):
        gridmill.read(tmp_path / "a.npz")


def test_numpy_loads_what_is_written(command, tmp_path):
    lines = [
        f"{n},{n / 2},0{n},1.{n}0,1{n}e3,{puzzle}"
        for n, puzzle in enumerate([*PUZZLES[:2], "11" + "." * 79])
    ]
    lines = ["id,half,code,version,hash,puzzle", *lines]
    command("solve", "-o", tmp_path / "s.npy", puzzles=lines)
    solutions = np.load(tmp_path / "s.npy")
    assert solutions.dtype == np.uint8
    assert solutions.tolist() == [*MADE.solutions[:2].tolist(), [255] * 81]

    command("rate", "--keep-columns", "-o", tmp_path / "r.npz", puzzles=lines)
    arrays = np.load(tmp_path / "r.npz")
    own = ["line", "puzzle", "solution", "status", "clues", "rating", "technique", "steps"]
    assert arrays.files == [*own, "id", "half", "code", "version", "hash"]
    assert arrays["status"].tolist() == ["unique", "unique", "unsolvable"]
    assert (arrays["version"][1], arrays["hash"][2]) == ("1.10", "12e3")
    assert (arrays["solution"] == solutions).all()
    assert arrays["rating"][:2].tolist() == MADE.ratings[:2].tolist()
    assert np.isnan(arrays["rating"][2])
    assert arrays["steps"][2] == -1
    carried = [arrays[name].tolist() for name in ("id", "half", "code")]
    assert carried == [[0, 1, 2], [0, 0.5, 1], ["00", "01", "02"]]
