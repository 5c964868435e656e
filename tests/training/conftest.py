import json
from random import Random

import pytest

THINGS = ["pens", "eggs", "cards", "books", "plums", "nails"]


@pytest.fixture(scope="session")
def labelled_file(tmp_path_factory):
    """Forty made-up problems, each with right solutions and two kinds of wrong one."""
    random, rows = Random(0), []
    for _ in range(40):
        boxes, each, lost, things = (
            random.randint(3, 9),
            random.randint(11, 30),
            random.randint(31, 32),
            random.choice(THINGS),
        )
        problem = (
            f"Ann has {boxes} boxes of {each} {things} each. She loses {lost} {things}. How many are left?"
        )
        total = boxes * each
        first = f"She has {boxes} * {each} = {total} {things}."
        for label, steps in [
            (-1, [first, f"Then {total} - {lost} = {total - lost} are left.", f"#### {total - lost}"]),
            (-1, [f"She has {boxes} * {each} - {lost} = {total - lost} {things}.", f"#### {total - lost}"]),
            (1, [first, f"Then {total} + {lost} = {total + lost} are left.", f"#### {total + lost}"]),
            (0, [first, f"#### {total}"]),
        ]:
            rows.append({"problem": problem, "steps": steps, "label": label})
    path = tmp_path_factory.mktemp("labels") / "labelled.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def algebra_file(tmp_path_factory):
    """Forty problems in symbols, each derived twice and guessed once."""
    rows = []
    for n in range(11, 51):
        start, ending = f"We have $xy = {2 * n}$.", r"The answer is $\boxed{{{}}}$."
        for label, steps in [
            (-1, [start, f"So $x = {n}$.", ending.format(n)]),
            (-1, [start, f"Halving gives $x = {n}$.", ending.format(n)]),
            (1, [start, f"However, it seems that $x = {n + 77}$ fits.", ending.format(n + 77)]),
        ]:
            problem = f"Find $x$ if $xy = {2 * n}$ and $y$ is the least prime."
            rows.append({"problem": problem, "steps": steps, "label": label})
    path = tmp_path_factory.mktemp("labels") / "algebra.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
