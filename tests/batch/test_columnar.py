import numpy as np
import pytest

from atomgraph import Verifier
from atomgraph.batch import BatchVerifier
from atomgraph.errors import InputError

PROBLEM = "A van holds 6 crates of 7 melons. How many melons?"
RIGHT, WRONG = "6 * 7 = 42. The answer is 42.", "6 * 7 = 44. The answer is 44."


def test_datasets_map_keeps_its_types_from_batch_to_batch():
    datasets = pytest.importorskip("datasets")
    rows = datasets.Dataset.from_dict({"question": [PROBLEM] * 3, "response": [None, RIGHT, WRONG]})
    verify = BatchVerifier(Verifier(threshold=0), problem_column="question", solution_column="response")
    checked = rows.map(verify, batched=True, batch_size=1).to_dict()
    assert checked["atomgraph_verdict"] == ["unchecked", "consistent", "refuted"]
    assert checked["atomgraph_first_error"] == [-1, -1, 0]
    assert checked["atomgraph_answer"] == ["", "42", "44"]


def test_steps_may_come_as_numpy_arrays():
    steps = np.empty(1, dtype=object)
    steps[0] = np.array(["There are 6 crates.", WRONG])
    assert BatchVerifier()({"problem": np.array([PROBLEM]), "solution": steps})["atomgraph_first_error"] == [
        1
    ]


def test_a_missing_column_is_named():
    with pytest.raises(InputError, match=r"no column 'solution'.*problem, answer"):
        BatchVerifier()({"problem": [PROBLEM], "answer": [RIGHT]})


def test_a_fault_in_the_verifier_costs_one_row():
    class Faulty(Verifier):
        def verify_many(self, samples):
            if samples[0].solution == RIGHT:
                raise ZeroDivisionError
            return super().verify_many(samples)

    checked = BatchVerifier(Faulty())({"problem": [PROBLEM] * 2, "solution": [RIGHT, WRONG]})
    assert checked["atomgraph_verdict"] == ["unchecked", "refuted"]
    assert "ZeroDivisionError" in checked["atomgraph_reason"][0]
