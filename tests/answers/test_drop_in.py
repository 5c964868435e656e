"""`grade` under the names that Math-Verify's and Inspect's users call."""

import math
import pickle

import pytest

from atomgraph.math_verify import ExprExtractionConfig, LatexExtractionConfig, parse, verify


def test_calls_written_for_math_verify():
    configs = [LatexExtractionConfig(boxed_match_priority=0), ExprExtractionConfig()]
    gold = parse(r"$\frac{1}{2}$", extraction_mode="first_match", parsing_timeout=None)
    right, wrong = (parse(rf"So it is $\boxed{{{n}}}$.", configs) for n in ("0.5", "2"))
    assert (gold, right) == ([r"\frac{1}{2}"], ["0.5"])
    assert verify(gold, right, timeout_seconds=None) is True
    assert verify(gold, wrong) is False
    assert verify(pickle.loads(pickle.dumps(gold))[0], "0.5")


@pytest.mark.parametrize("text", ["", "NaN", r"The answer is \boxed{}", "<think>It is 7"])
def test_no_answer_is_an_empty_list_and_equals_nothing(text):
    assert parse(text) == []
    assert not verify(parse(text), parse(text))


def test_what_stands_round_an_answer_survives_parsing():
    assert not verify(parse("7"), parse(r"\boxed{7}, unless it is 9."))
    assert verify(parse("B"), parse(r"\boxed{12}"), problem="What is 3 × 4? (A) 7 (B) 12")


def test_the_scorer_inside_inspect(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    from inspect_ai import Task, eval
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    from atomgraph.inspect_scorer import math_answer

    cases = [
        (r"\boxed{0.5}", r"\frac12", "stop"),
        (r"\boxed{0.5}", ["7", "1/2"], "stop"),
        (r"\boxed{2}", "1/2", "stop"),
        ("The answer is 1", "1", "max_tokens"),
        (r"\boxed{0.5}", "", "stop"),
    ]

    def reply(messages, *_):
        text, _, stop_reason = cases[int(messages[-1].text.split()[-1])]
        output = ModelOutput.from_content("mockllm/model", text, stop_reason)
        output.usage = ModelUsage()  # or the mock would download a tokenizer to count with
        return output

    samples = [Sample(f"Problem {index}", target=case[1]) for index, case in enumerate(cases)]
    model = get_model("mockllm/model", custom_outputs=reply)
    [log] = eval(Task(samples, scorer=math_answer()), model, log_dir=str(tmp_path), display="none")
    *values, unscored = (sample.scores["math_answer"].value for sample in log.samples)
    assert (values, math.isnan(unscored)) == (["C", "C", "I", "N"], True)
    assert log.results.scores[0].metrics["accuracy"].value == 0.5
