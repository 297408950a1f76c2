"""`score`, against figures worked out with NumPy."""

import pickle

import numpy as np
import pytest

import gridmill


@pytest.mark.parametrize("size", [4, 9, 16])
def test_arrays_are_graded_cell_by_cell(size):
    made = gridmill.generate(12, seed=3, size=size, stop_at=size * size * 5 // 8)
    answers, blank = made.solutions.astype(np.int64), made.puzzles == 0
    for row in range(0, 12, 3):
        cell = blank[row].argmax()
        answers[row, cell] = answers[row, cell] % size + 1
    right = ((answers == made.solutions) & blank).sum(axis=1)
    answers[1, 0], right[1] = 99, 0

    scored = gridmill.score(made, answers.reshape(-1, size, size), groups=np.arange(12) % 3)
    assert list(scored.status[:4]) == ["incorrect", "malformed", "correct", "incorrect"]
    assert list(scored.correct_blanks) == list(right)
    assert scored.accuracy == pytest.approx(7 / 12)
    assert scored.cell_accuracy == pytest.approx(right.sum() / blank.sum())
    assert [group["correct"] for group in scored.stats["groups"].values()] == [0, 3, 4]
    assert repr(scored).splitlines()[-1].startswith("all ")


def test_texts_and_missing_answers_are_results():
    made = gridmill.generate(5, seed=1)
    solutions = gridmill.to_strings(made.solutions)
    answers = [f"It is {solutions[0]}.", None, float("nan"), made.solutions[3], b"no idea"]
    statuses = ["correct", "malformed", "malformed", "correct", "malformed"]
    assert list(gridmill.score(made, answers).status) == statuses
    with pytest.raises(ValueError, match="4 predictions for 5 puzzles"):
        gridmill.score(made, answers[1:])


SMALL, RIGHT, WRONG = "31.22....21..32.", "3142243142131324", "3112243142131324"


def test_sizes_may_be_mixed_and_each_reply_is_shown():
    six = gridmill.generate(1, seed=1, size=6)
    replies = [f"<answer>{WRONG}</answer>", six.solutions[0], "1" * 16, "no"]
    scored = gridmill.score([SMALL, six.lines()[0], SMALL, SMALL], replies)
    assert scored.status.tolist() == ["incorrect", "correct", "incorrect", "malformed"]
    assert scored.clashes.tolist() == [3, 0, 56, -1]
    assert scored.changed_clues.tolist() == [0, 0, 6, -1]
    assert scored.correct_blanks.tolist() == [7, (six.puzzles == 0).sum(), 0, 0]
    assert gridmill.to_strings(scored.prediction[:1]) == [WRONG]
    assert (scored.prediction[1] == six.solutions[0]).all()
    assert not scored.prediction[3].any()

    copy = pickle.loads(pickle.dumps(scored))
    assert (repr(copy), copy.stats) == (repr(scored), scored.stats)


def test_a_list_of_replies_is_so_many_answers():
    lists = [[RIGHT, WRONG, float("nan")], np.array([WRONG] * 3), [RIGHT]]
    scored = gridmill.score([SMALL, SMALL, "11" + SMALL[2:]], lists)
    assert scored.row.tolist() == [0, 0, 0, 1, 1, 1, 2]
    assert scored.prediction.shape == (7, 16)
    assert scored.stats["pass_at_k"] == pytest.approx({"1": 1 / 6, "2": 1 / 3, "3": 1 / 2})
    assert (scored.stats["records"], scored.stats["unsolvable"]) == (3, 1)
    assert gridmill.score(SMALL, [WRONG, RIGHT]).status.tolist() == ["incorrect", "correct"]


def test_many_rows_on_threads_are_graded_as_a_few_are():
    made = gridmill.generate(500, seed=2)
    answers = made.solutions.copy()
    answers[::7] = made.solutions[0]
    expected = np.where((answers == made.solutions).all(axis=1), "correct", "incorrect")
    assert (gridmill.score(made, answers, threads=3).status == expected).all()


def test_reward_takes_the_arguments_of_a_trainer():
    chat = [{"role": "assistant", "content": f"<think>{WRONG}</think>{RIGHT}"}]
    completions, columns = [chat, WRONG, "\ud800", "1" * 16], {"prompts": [""] * 4, "state": None}
    assert gridmill.reward(completions=completions, puzzle=[SMALL] * 4, **columns) == [1, 0, 0, 0]
    assert gridmill.reward(completions, SMALL, partial=True) == [1, 7 / 8, 0, 0]
    with pytest.raises(ValueError, match="one text or one chat"):
        gridmill.reward([[RIGHT, RIGHT]], SMALL)


def test_a_solution_decides_where_there_are_no_clues():
    blank, other = "." * 16, "1234341221434321"
    assert gridmill.reward([RIGHT, other], [blank] * 2, solution=[RIGHT] * 2) == [1, 0]
    assert gridmill.reward([RIGHT, other], [blank] * 2, solution=[None] * 2) == [1, 1]
    with pytest.raises(ValueError, match=r"row 0: .* damaged"):
        gridmill.score(blank, RIGHT, solutions=RIGHT[1:])
