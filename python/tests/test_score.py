"""`score`, against figures worked out with NumPy."""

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
