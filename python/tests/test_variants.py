import json

import numpy as np
import pytest

import gridmill


def test_named_rules_change_the_count():
    empty = np.zeros((1, 16), int)
    # Published counts: 288 grids of 4x4, of which 48 have both diagonals.
    assert gridmill.count(empty).tolist() == [288]
    assert gridmill.count(empty, variant="x").tolist() == [48]
    assert gridmill.count(["." * 16, "x:" + "." * 16]).tolist() == [288, 48]


@pytest.mark.parametrize(
    ("variant", "size"), [("x", 9), ("killer", 9), ("jigsaw", 7), ("thermo,arrow", 6)]
)
def test_variants_are_the_commands_and_keep_their_rules(variant, size, command, tmp_path):
    made = gridmill.generate(8, seed=3, variant=variant, size=size)
    flags = ["generate", "-n", "8", "--seed", "3", "--variant", variant, "--size", str(size)]
    assert made.lines() == command(*flags)
    command(*flags, "-o", str(tmp_path / "made.parquet"))
    read = gridmill.read(tmp_path / "made.parquet")
    for puzzles in (made, made.puzzles, read, gridmill.minimize(made)):
        solved = gridmill.solve(puzzles)
        assert set(solved.status) == {"unique"}
        assert (solved.solutions == made.solutions).all()
    givens = gridmill.givens(made)
    assert ((givens == 0) | (givens == made.solutions)).all()
    assert givens.any() == (variant != "killer")
    assert gridmill.score(made, made.solutions).accuracy == 1


def test_objects_and_classic_puzzles_mix(command):
    flags = ["generate", "-n", "2", "--seed", "1", "--variant", "killer", "--format", "jsonl"]
    rows = [json.loads(line) for line in command(*flags)]
    classic = gridmill.generate(1, seed=1)
    puzzles = [rows[0]["fpuzzles"], *classic.lines(), json.dumps(rows[1]["fpuzzles"])]
    solutions = [rows[0]["solution"], *gridmill.to_strings(classic.solutions), rows[1]["solution"]]
    assert gridmill.solve(puzzles).lines() == solutions
    assert gridmill.solve(rows[0]["fpuzzles"]).lines() == solutions[:1]
    with pytest.raises(ValueError, match=r"row 0.*lockout"):
        gridmill.solve([{**rows[0]["fpuzzles"], "lockout": [{}]}])


def test_rewards_go_by_the_columns_of_rules(command):
    replies, blank = ["1234341243212143", "1234341221434321"], "1" + "." * 15
    assert gridmill.reward(replies, blank) == [1, 1]
    assert gridmill.reward(replies, blank, variant=["x", "x"]) == [1, 0]
    assert gridmill.score([blank] * 2, replies, variant="x").accuracy == 0.5
    (line,) = command("convert", f"x:{blank}", "--columns", "fpuzzles", "--format", "jsonl")
    whole = json.loads(line)["fpuzzles"]
    assert gridmill.reward(replies, blank, fpuzzles=[whole, whole]) == [1, 0]


@pytest.mark.parametrize("call", [gridmill.canon, gridmill.augment, gridmill.depth])
def test_classic_calls_refuse_variants(call):
    with pytest.raises(ValueError, match="classic"):
        call(gridmill.generate(1, seed=1, variant="x"))


def test_a_name_that_needs_data_is_refused():
    with pytest.raises(ValueError, match="killer does not say the rules in full"):
        gridmill.solve(["." * 81], variant="killer")
