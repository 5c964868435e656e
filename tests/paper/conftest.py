import json
from random import Random

import pytest

from atomgraph.paper.graphs import build_graph
from atomgraph.parse.reader import parse


def made_up_row(random):
    """A word problem in GSM8K's format, with two or three computations."""
    name, thing = random.choice(["Ines", "Omar", "Yuki"]), random.choice(["shells", "stamps", "beads"])
    jars, each, lost, found = (
        random.randint(3, 9),
        random.randint(21, 40),
        random.randint(11, 15),
        random.randint(16, 20),
    )
    total = jars * each
    question = f"{name} fills {jars} jars with {each} {thing} each, then loses {lost} {thing}."
    answer = (
        f"{name} starts with {jars} * {each} = <<{jars}*{each}={total}>>{total} {thing}.\n"
        f"That leaves {total} - {lost} = <<{total}-{lost}={(left := total - lost)}>>{left} {thing}.\n"
    )
    if random.random() < 0.5:
        question += f" Later {name} finds {found} {thing}."
        answer += (
            f"In the end there are {left} + {found} = <<{left}+{found}={(left := left + found)}>>{left}.\n"
        )
    return {"question": f"{question} How many {thing} are there now?", "answer": f"{answer}#### {left}"}


@pytest.fixture(scope="session")
def rows():
    random = Random(0)
    return [made_up_row(random) for _ in range(60)]


@pytest.fixture(scope="session")
def graphs(rows):
    return [build_graph(parse(row["question"], row["answer"])) for row in rows]


@pytest.fixture(scope="session")
def gsm8k_file(rows, tmp_path_factory):
    path = tmp_path_factory.mktemp("gsm8k") / "train.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
