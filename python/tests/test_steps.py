import json

import numpy as np
import pytest

import gridmill

FOUR = "31.22....21..32."


def rows(command, *args):
    return [json.loads(line) for line in command(*args, "--format", "jsonl")]


@pytest.mark.parametrize(
    "options",
    [
        {"size": 4},
        {"box": "3x2"},
        {},
        {"size": 16},
        {"variant": "killer"},
        {"variant": "x", "size": 6},
    ],
)
def test_ratings_and_steps_are_those_of_the_command(command, options):
    made = gridmill.generate(3, seed=1, **options)
    assert gridmill.rate(made).lines() == made.rated.lines() == command("rate", *made.lines())
    expected = rows(command, "explain", *made.lines())
    for own, row in zip(gridmill.explain(made), expected, strict=True):
        assert (own.status, own.rating, own.steps) == (row["status"], row["rating"], row["steps"])


def test_a_lower_bound_sorts_last():
    rated = gridmill.generate(4, seed=1, size=16).rated
    assert rated.lower_bounds.any()
    assert (np.isinf(rated.sort_key) == rated.lower_bounds).all()


def test_a_search_guesses_and_a_ceiling_stops():
    (search,) = gridmill.explain("." * 16, search=True)
    assert (search.status, search.rating, search.steps[0]["technique"]) == ("solved", None, "guess")
    made = gridmill.generate(1, seed=1, size=6, difficulty="hard")
    assert gridmill.explain(made, max_rating=2.5)[0].status == "too_hard"
    with pytest.raises(ValueError, match="max_rating"):
        gridmill.explain(FOUR, max_rating=99)


def test_hints_take_text_lists_and_arrays():
    wrong = [3, 1, 4, 2, 2, 0, 0, 3, 0, 2, 1, 0, 0, 3, 2, 0]
    positions = [
        None,
        "3142243142131324",
        wrong,
        np.reshape(wrong, (4, 4)),
        [0, 0, [1, 3]] + [0] * 13,
    ]
    hints = gridmill.hint([FOUR] * 5, positions)
    assert [hint.status for hint in hints] == ["hint", "solved", "mistake", "mistake", "mistake"]
    assert [hint.step["cells"] for hint in hints[2:]] == [["r2c4"], ["r2c4"], ["r1c3"]]
    assert hints[0] == gridmill.hint(FOUR)[0] == gridmill.hint(FOUR, FOUR)[0]
    assert gridmill.hint("11" + "." * 14)[0].status == "unsolvable"
    with pytest.raises(ValueError, match="row 0: the position has 3 cells"):
        gridmill.hint(FOUR, "123")
    with pytest.raises(ValueError, match="2 positions for 1"):
        gridmill.hint(FOUR, [None, None])
