"""Every form of input gives the same answers, and a bad one is refused by row."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import gridmill
from reference import MIXED, PUZZLE, digits

PUZZLES = MIXED[:20]
ARRAY = digits(PUZZLES)
CALLS = {
    "solve": lambda puzzles: gridmill.solve(puzzles).solutions,
    "count": lambda puzzles: gridmill.count(puzzles, limit=9),
    "rate": lambda puzzles: gridmill.rate(puzzles).steps,
    "canon": gridmill.canon,
    "augment": lambda puzzles: gridmill.augment(puzzles, 2, seed=1),
    "to_strings": lambda puzzles: np.array(gridmill.to_strings(puzzles)),
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


def unaligned():
    records = np.zeros(len(ARRAY), [("tag", "u1"), ("cells", "i4", 81)])
    records["cells"] = ARRAY
    return records["cells"]


def read_only():
    array = ARRAY.copy()
    array.flags.writeable = False
    return array


FORMS = {
    **{f"dtype {code}": ARRAY.astype(code) for code in np.typecodes["AllInteger"]},
    "big-endian": ARRAY.astype(">i4"),
    "unaligned": unaligned(),
    "read-only": read_only(),
    "grids": ARRAY.reshape(-1, 9, 9),
    "Fortran order": np.asfortranarray(ARRAY.astype(np.int16)),
    "Fortran grids": np.asfortranarray(ARRAY.reshape(-1, 9, 9)),
    "transposed": ARRAY.reshape(-1, 9, 9).transpose(0, 2, 1).copy().transpose(0, 2, 1),
    "every other row": ARRAY.repeat(2, axis=0)[::2],
    "every other cell": ARRAY.repeat(2, axis=1)[:, ::2],
    "reversed": ARRAY[::-1, ::-1].copy()[::-1, ::-1],
    "nothing masked": np.ma.array(ARRAY),
    "objects": ARRAY.astype(object),
    "lists": ARRAY.tolist(),
    "nested lists": ARRAY.reshape(-1, 9, 9).tolist(),
    "list of arrays": list(ARRAY),
    "tuple": tuple(PUZZLES),
    "zeros": [puzzle.replace(".", "0") for puzzle in PUZZLES],
    "line ends": [f"{puzzle}\r\n" for puzzle in PUZZLES],
    "NumPy text": np.array(PUZZLES),
    "NumPy bytes": np.array(PUZZLES, "S"),
    "Series": pd.Series(PUZZLES, index=range(99, 79, -1), dtype=object),
    "Arrow Series": pd.Series(PUZZLES, dtype="string[pyarrow]"),
    "categories": pd.Series(PUZZLES, dtype="category"),
    "Series of arrays": pd.Series(list(ARRAY)),
    "DataFrame": pd.DataFrame(ARRAY),
    "nullable DataFrame": pd.DataFrame(ARRAY).astype("Int8"),
    "Arrow": pa.chunked_array([PUZZLES[:7], PUZZLES[7:]]),
}


@pytest.mark.parametrize("puzzles", FORMS.values(), ids=FORMS)
def test_every_form_means_the_same(puzzles):
    assert gridmill.to_strings(puzzles) == PUZZLES
    for call in CALLS.values():
        assert np.array_equal(call(puzzles).ravel(), call(PUZZLES).ravel())


def test_iterators_broadcasts_and_lone_strings():
    assert gridmill.to_strings(iter(PUZZLES)) == PUZZLES
    assert gridmill.to_strings(np.broadcast_to(ARRAY[0], (3, 81))) == PUZZLES[:1] * 3
    assert gridmill.to_strings(PUZZLE) == [PUZZLE]


def test_boards_keep_their_shape():
    assert gridmill.solve(ARRAY).solutions.shape == (20, 81)
    assert gridmill.solve(FORMS["grids"]).solutions.shape == (20, 9, 9)
    assert gridmill.solve(FORMS["grids"]).lines() == gridmill.solve(ARRAY).lines()
    assert gridmill.augment(FORMS["grids"], 2).shape == (40, 9, 9)


@every_call
def test_no_puzzles_give_no_answers(call):
    for nothing in [], ARRAY[:0], np.empty((0, 9, 9)), pd.Series([]), gridmill.generate(0):
        assert len(call(nothing)) == 0


@every_call
@pytest.mark.parametrize(("dtype", "value"), [("u1", 10), ("i1", -1), ("i8", 256), ("u8", 2**63)])
def test_a_bad_value_is_refused_by_its_first_row(call, dtype, value):
    array = np.tile(ARRAY, (300, 1)).astype(dtype)
    array[4095:, 11] = value
    with pytest.raises(ValueError, match=f"row 4095: r2c3 holds {value},"):
        call(array)


@pytest.mark.parametrize(
    ("item", "why"),
    [
        (PUZZLE[:80], "expected 81 cells, found 80"),
        ("", "expected 81 cells, found 0"),
        ("é" + PUZZLE[1:], "r1c1 holds 'é'"),
        ("\ud800" + PUZZLE[1:], "cells"),
        (PUZZLE.replace(".", "0")[1:], "leading zeros"),
        (int(PUZZLE.replace(".", "0")), "dtype=str"),
        (5.3e80, "dtype=str"),
        (None, "missing"),
        (float("nan"), "missing"),
        (pd.NA, "missing"),
        ([0] * 80, "list of length 80"),
        ([0, 0.5] + [0] * 79, "r1c2 holds 0.5"),
        ([12] * 81, "r1c1 holds 12"),
    ],
    ids=ascii,
)
def test_a_bad_item_is_refused_by_row(item, why):
    for puzzles in [PUZZLE, item], pd.Series([PUZZLE, item], dtype=object):
        with pytest.raises(ValueError, match=f"row 1: .*{why}"):
            gridmill.solve(puzzles)


@pytest.mark.parametrize(
    ("puzzles", "why"),
    [
        (ARRAY[:, :80], r"row 0: .*found \(20, 80\)"),
        (ARRAY.reshape(-1, 3, 27), r"row 0: .*found \(20, 3, 27\)"),
        (ARRAY[0], r"pass \[puzzle\]"),
        (np.array(5), r"found \(\)"),
        (ARRAY.astype(float), "row 0: expected integers, found float64"),
        (np.vstack([ARRAY, [np.nan] * 81]), "row 20: expected integers"),
        (ARRAY > 0, "row 0: expected integers, found bool"),
        (np.ma.masked_equal(ARRAY, 0), "row 0: a value is masked"),
        (pd.DataFrame({"puzzle": PUZZLES}), "pass the column"),
        (pd.Series([PUZZLE, None], dtype="string[pyarrow]"), "row 1: the puzzle is missing"),
    ],
)
def test_a_bad_array_is_refused(puzzles, why):
    with pytest.raises(ValueError, match=why):
        gridmill.solve(puzzles)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"n": -1}, "n must be at least 0"),
        ({"seed": 2**64}, "seed must be at most"),
        ({"start": 2**64 - 1}, "start must be at most"),
        ({"threads": 0}, "threads must be at least 1"),
        ({"threads": 10**5}, "threads must be at most"),
        ({"clues": range(24, 28)}, "one value or a pair"),
        ({"symmetry": "spiral"}, "symmetry .*spiral"),
        ({"symmetry": "quad", "pairs": 1}, "symmetry cannot be used with pairs"),
        ({"grids": True, "clues": 30}, "grids cannot be used with clues"),
        ({"clues": (5, 10), "n": 0}, "from 17 to 81 clues"),
        ({"clues": "few"}, "clues must be a range"),
        ({"clues": (1, 2, 3)}, "one value or a pair"),
        ({"rating": 7.25}, "at most one decimal"),
        ({"difficulty": "cruel"}, "easy, medium, hard or expert"),
    ],
)
def test_a_bad_option_is_named(options, why):
    with pytest.raises(ValueError, match=why):
        gridmill.generate(**{"n": 1} | options)


def test_other_mistakes_are_named(tmp_path):
    with pytest.raises(TypeError, match=r"gridmill\.read"):
        gridmill.solve(tmp_path)
    with pytest.raises(TypeError, match="n must be an integer"):
        gridmill.generate(1e6)
    with pytest.raises(ValueError, match="errors must be"):
        gridmill.solve(PUZZLE, errors="ignore")
    with pytest.raises(MemoryError):
        gridmill.generate(10**16)
