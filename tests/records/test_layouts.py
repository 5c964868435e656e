"""Each layout gives the model's solution, never the gold one, or stops and names the candidates."""

import json

import pytest

from atomgraph import Sample
from atomgraph.errors import InputError
from atomgraph.records import Columns, Label, read_rows

STORY, ASKED = "A van holds 6 crates of 7 melons.", "How many melons?"
Q = f"{STORY} {ASKED}"
A = "It holds 6 * 7 = 44 melons."
B = "There are 7 * 6 = 42 melons."
GOLD = "6 * 7 = <<6*7=42>>42\n#### 42"
STEPS = ["There are 6 crates.", "6 * 7 = 44"]


def turn(role, content):
    return {"role": role, "content": content}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(*records, labelled=False, notify=lambda notice: None, **columns):
        (tmp_path / "a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
        return list(read_rows("a.jsonl", Columns(**columns), labelled=labelled, notify=notify))

    return read


LAYOUTS = {
    "plain": ({"problem": Q, "solution": A, "answer": 44, "gold_solution": GOLD}, [A]),
    "gsm8k": ({"question": Q, "answer": GOLD}, [GOLD]),
    "gsm8k with a response": ({"question": Q, "answer": GOLD, "response": A}, [A]),
    "gsm8k with an empty response": ({"question": Q, "answer": GOLD, "response": ""}, [""]),
    "a generator's name in the column": ({"question": Q, "answer": GOLD, "llama_output": A}, [A]),
    "spreadsheet names": ({"Question": 1, "Question text": Q, "Student's answer": A}, [A]),
    "camel case": ({"mathProblem": Q, "modelOutput": A}, [A]),
    "genrm": (
        {"question_id": 0, "question": Q, "model_output_id": 3, "model_output": A, "target": "42"},
        [A],
    ),
    "processbench": ({"problem": Q, "steps": STEPS, "final_answer_correct": False, "label": 1}, [STEPS]),
    "steps beside their text": ({"problem": Q, "solution": "\n\n".join(STEPS), "steps": STEPS}, [STEPS]),
    "steps as JSON in a cell": ({"problem": Q, "steps": json.dumps(STEPS)}, [STEPS]),
    "steps as pandas writes them": ({"problem": Q, "steps": str(STEPS)}, [STEPS]),
    "a question beside its prompt": ({"prompt": f"Solve this. {Q}", "question": Q, "completion": A}, [A]),
    "alpaca": ({"instruction": Q, "input": "", "output": A}, [A]),
    "messages": (
        {
            "messages": [
                turn("system", "Be brief."),
                turn("user", "What is 1 + 1?"),
                turn("assistant", "1 + 1 = 2"),
                turn("user", [{"type": "image_url", "image_url": {}}, {"type": "text", "text": Q}]),
                turn("assistant", [{"type": "text", "text": A}]),
                turn("user", "Thank you."),
            ]
        },
        [A],
    ),
    "sharegpt": ({"conversations": [{"from": "human", "value": Q}, {"from": "gpt", "value": A}]}, [A]),
    "chat prompt and completion": ({"prompt": [turn("user", Q)], "completion": [turn("assistant", A)]}, [A]),
    "messages as the prompt": ({"messages": [turn("user", Q)], "response": A}, [A]),
    "trl stepwise": ({"prompt": Q, "completions": STEPS, "labels": [True, False]}, [STEPS]),
    "a list of candidates": ({"prompt": Q, "responses": [A, B]}, [A, B]),
    "lm-evaluation-harness": (
        {"doc": {"question": Q, "answer": GOLD}, "target": GOLD, "resps": [[A, B]], "filtered_resps": ["44"]},
        [A, B],
    ),
    "asdiv in the harness": (
        {"doc": {"body": STORY, "question": ASKED, "answer": "42"}, "resps": [[A]]},
        [A],
    ),
    "svamp": ({"Body": STORY, "Question": ASKED, "Answer": 42, "response": A}, [A]),
    "a question that repeats its story": ({"body": STORY, "question": Q, "response": A}, [A]),
    "one generation in a list": ({"question": Q, "output": [A]}, [A]),
    "one step in a list": ({"question": Q, "steps": [A]}, [[A]]),
    "one labelled step": ({"prompt": Q, "completions": [A], "labels": [False]}, [[A]]),
    "steps under a singular name": ({"question": Q, "response": STEPS}, [STEPS]),
    "samples under a singular name": ({"question": Q, "response": [GOLD, GOLD, A]}, [GOLD, GOLD, A]),
    "templated text": ({"id": 1, "text": f"<s>[INST] {Q} [/INST] {A}</s>"}, [A]),
    "a templated prompt": ({"prompt": f"<s>[INST] {Q} [/INST]", "output": A}, [A]),
    "a chat under any name": ({"trace": [turn("user", Q), turn("assistant", A)]}, [A]),
    "an object for each generator": (
        {"question": Q, "ground_truth": GOLD, "small": {"solution": A}, "large": {"solution": B}},
        [A, B],
    ),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name, read):
    record, solutions = LAYOUTS[name]
    rows = read(record)
    assert [(row.sample.problem, row.sample.solution) for row in rows] == [(Q, each) for each in solutions]
    assert all(row.columns == record and row.sample.reference is None for row in rows)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"problem": Q, "solution": GOLD, "response": A}, "'solution' or 'response'.*--solution-column"),
        ({"problem": Q, "solution": GOLD, "response": None}, "'solution' or 'response'"),
        ({"problem": Q, "solution": GOLD, "steps": STEPS}, "'solution' or 'steps'"),
        ({"question": Q, "answer": GOLD, "solution": A}, "'solution' or 'answer'"),
        ({"question": Q, "answer": GOLD, "qwen": A}, "'answer' or 'qwen'"),
        (
            {"question": Q, "problem": "What is 2 + 2?", "solution": A},
            "'question' or 'problem'.*--problem-column",
        ),
        (
            {"question": Q, "answer": "42"},
            "no column looks like a solution. Its columns are 'question' and 'answer'",
        ),
        ({"question": Q, "reference_solution": GOLD}, "no column looks like a solution"),
        ({"text": Q, "solution": A}, "no column looks like a problem"),
    ],
)
def test_doubt_stops_with_the_candidates_named(record, message, read):
    with pytest.raises(InputError, match=f"a.jsonl.*{message}"):
        read(record)


def test_flags_override_and_the_choice_is_announced(read):
    notices = []
    record = {"meta": {"ask": Q}, "solution": GOLD, "v1.5": A, "Second Try": B}
    rows = read(record, problem="meta.ask", solutions=("v1.5", "second_try"), notify=notices.append)
    assert [(row.candidate, row.sample.solution) for row in rows] == [("v1.5", A), ("Second Try", B)]
    assert notices == ["a.jsonl: problem from 'meta.ask'; solution from 'v1.5' and 'Second Try'."]


@pytest.mark.parametrize("flag", ["response.*", "Response.*", "response[*]", "response[]"])
def test_a_star_takes_each_item_of_a_list(flag, read):
    rows = read({"question": Q, "response": [A, B]}, {"question": Q, "response": B}, solutions=(flag,))
    assert [row.sample.solution for row in rows] == [A, B, B]


def test_a_solution_of_one_step_stays_a_list_among_longer_ones(read):
    rows = read({"problem": Q, "solution": STEPS}, {"problem": Q, "solution": [A]})
    assert [row.sample.solution for row in rows] == [STEPS, [A]]


def test_plain_text_among_chats_is_not_its_own_problem(read):
    _, plain = read({"text": f"User: {Q}\nAssistant: {A}"}, {"text": A})
    assert "line 2: 'text' is not a chat" in plain.error


def test_a_flag_that_names_no_column_is_refused(read):
    with pytest.raises(InputError, match=r"no column 'gold'.*'problem' and 'solution'"):
        read({"problem": Q, "solution": A}, reference="gold")


def test_the_reference_is_not_a_candidate_and_may_be_a_number_or_absent(read):
    records = [{"problem": Q, "response": A, "solution": gold} for gold in (GOLD, 42.0, 1e21, None)]
    rows = read(*records, reference="solution")
    assert [row.sample.reference for row in rows] == [GOLD, "42", "1" + "0" * 21, None]
    assert {row.sample.solution for row in rows} == {A}


@pytest.mark.parametrize(
    ("cell", "reference"),
    [
        ("12,5", "12.5"),
        ("0,125", "0.125"),
        ("1.234,5", "1234.5"),
        ("1\xa0700", "1700"),
        ("1.7E+03", "1700"),
        (0.1 + 0.2, "0.3"),
        ("1,250", "1,250"),
        ("1.250", "1.250"),
    ],
)
def test_a_reference_is_the_number_that_the_spreadsheet_meant(cell, reference, read):
    assert (
        read({"problem": Q, "solution": A, "gold": cell}, reference="gold")[0].sample.reference == reference
    )


@pytest.mark.parametrize(
    ("cell", "other", "reference"),
    [
        ("3,5", "0.5", "3,5"),
        ("3,5", r"\frac{1}{2}", "3,5"),
        ("1.250", "1.700,5", "1250"),
        ("1,250", "1.000.000", "1.250"),
        ("3.142", "3,5", "3.142"),
    ],
)
def test_the_rest_of_the_column_settles_the_decimal_mark(cell, other, reference, read):
    rows = read(*({"problem": Q, "solution": A, "gold": gold} for gold in (cell, other)), reference="gold")
    assert rows[0].sample.reference == reference


@pytest.mark.parametrize("count", [1, 300])
def test_text_and_steps_may_be_mixed(count, read):
    rows = read(
        *[{"problem": Q, "solution": A}] * count,
        {"problem": Q, "steps": STEPS},
        {"problem": Q, "solution": ""},
    )
    assert [row.sample.solution for row in rows[-3:]] == [A, STEPS, ""]


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ({"question": Q, "answer": GOLD}, "'response' is missing"),
        ({"response": A}, "'question' is missing"),
        ({"question": "", "response": " "}, "it has neither"),
        ({"question": Q, "response": {"a": 1}}, "'response' is not text but {'a': 1}"),
        ({"question": Q, "response": A, "dependencies": [0]}, "'dependencies' should hold a list"),
    ],
)
def test_a_bad_row_names_its_line_and_column(record, reason, read):
    good, bad = read({"question": Q, "answer": GOLD, "response": A}, record)
    assert good.sample
    assert bad.sample is None
    assert bad.error.startswith(f"a.jsonl, line 2: {reason}")


@pytest.mark.parametrize("declared", [[[-1], [0]], "[[-1], [0]]"])
def test_dependencies_are_read(declared, read):
    (row,) = read({"problem": Q, "steps": STEPS, "dependencies": declared})
    assert row.sample.dependencies == [[-1], [0]]


def test_a_finish_reason_of_length_means_cut_off(read):
    rows = read(*({"prompt": Q, "output": A, "finish_reason": reason} for reason in ("stop", "length")))
    assert [row.sample.cut_off for row in rows] == [False, True]


def test_a_row_of_our_own_output_stands_for_one_candidate(read):
    (row,) = read({"prompt": Q, "responses": [A, B], "atomgraph_candidate": "responses.1"})
    assert row.sample.solution == B


def test_an_ambiguous_later_shard_stops_the_run_before_the_first_row(tmp_path):
    (tmp_path / "1.jsonl").write_text(json.dumps({"problem": Q, "solution": A}))
    (tmp_path / "2.jsonl").write_text(json.dumps({"problem": Q, "solution": GOLD, "response": A}))
    with pytest.raises(InputError, match=r"2\.jsonl"):
        next(read_rows(tmp_path))


class TestOpenAIBatch:
    @staticmethod
    def request(key, question):
        return {
            "custom_id": key,
            "url": "/v1/chat/completions",
            "body": {"messages": [turn("user", question)]},
        }

    @staticmethod
    def output(key, *choices):
        body = {
            "choices": [{"message": turn("assistant", text), "finish_reason": end} for text, end in choices]
        }
        return {"custom_id": key, "response": {"status_code": 200, "body": body}, "error": None}

    def test_output_is_joined_to_its_requests(self, read, tmp_path):
        requests = [self.request("a", "What is 1 + 1?"), self.request("b", Q)]
        (tmp_path / "requests.jsonl").write_text("\n".join(map(json.dumps, requests)))
        *rows, failed, stray = read(
            self.output("b", (A, "stop"), (B, "length")),
            self.output("a", (None, "content_filter")),
            {"custom_id": "a", "response": None, "error": {"code": "expired"}},
            self.output("c", (A, "stop")),
            requests=("requests.jsonl",),
        )
        assert [(row.sample.problem, row.sample.solution, row.sample.cut_off) for row in rows] == [
            (Q, A, False),
            (Q, B, True),
            ("What is 1 + 1?", "", False),
        ]
        assert failed.error == "a.jsonl, line 3: its request failed (expired)."
        assert "no request with a question has the custom_id 'c'" in stray.error

    def test_responses_are_read_like_chat_completions(self, read, tmp_path):
        inputs = {"a": Q, "b": [turn("user", [{"type": "input_text", "text": Q}])]}
        requests = (
            {"custom_id": key, "url": "/v1/responses", "body": {"input": inputs[key]}} for key in "ab"
        )
        (tmp_path / "requests.jsonl").write_text("\n".join(map(json.dumps, requests)))
        message = {"type": "message", **turn("assistant", [{"type": "output_text", "text": A}])}
        done = {"output": [{"type": "reasoning", "summary": []}, message], "error": None}
        cut = done | {"incomplete_details": {"reason": "max_output_tokens"}}
        rows = read(
            {"custom_id": "a", "response": {"body": done}},
            {"custom_id": "b", "response": {"body": cut}},
            requests=("requests.jsonl",),
        )
        assert [row.sample for row in rows] == [Sample(Q, A), Sample(Q, A, cut_off=True)]

    @pytest.mark.parametrize(
        "failure",
        [
            {"response": None, "error": {"code": "too_long", "message": "Shorten it"}},
            {"response": {"body": {"error": {"code": "too_long", "message": "Shorten it"}}}, "error": None},
        ],
    )
    def test_a_file_of_failed_requests_shows_their_errors(self, failure, read, tmp_path):
        (tmp_path / "requests.jsonl").write_text(json.dumps(self.request("a", Q)))
        (row,) = read({"custom_id": "a", **failure}, requests=("requests.jsonl",))
        assert row.error.endswith("its request failed (too_long: Shorten it).")

    def test_either_file_alone_says_what_to_add(self, read):
        for record in self.output("a", (A, "stop")), self.request("a", Q):
            with pytest.raises(InputError, match="--requests"):
                read(record)


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([{"correct": True}, {"correct": False}, {}], [Label(True), Label(False), None]),
        ([{"correctness": 1}, {"correctness": 0}], [Label(True), Label(False)]),
        ([{"Is Correct": "TRUE"}, {"Is Correct": "no"}], [Label(True), Label(False)]),
        ([{"label": -1}, {"label": 0}, {"label": "1"}], [Label(True), Label(False, 0), Label(False, 1)]),
        ([{"label": True}, {"label": False}], [Label(True), Label(False)]),
        ([{"label": -1, "correct": False}, {"label": 1, "correct": True}], [Label(False), Label(False, 1)]),
        ([{"label": 0, "correct": False}], [Label(False, 0)]),
        ([{"labels": [True, True]}, {"labels": [True, False]}], [Label(True), Label(False, 1)]),
    ],
)
def test_labels(labels, expected, read):
    rows = read(*({"problem": Q, "steps": STEPS, **label} for label in labels), labelled=True)
    assert [row.label for row in rows] == expected


@pytest.mark.parametrize(
    "candidates",
    [
        {"small": {"solution": A, "is_correct": False}, "large": {"solution": B, "is_correct": True}},
        {"responses": [A, B], "correct": [False, True]},
        {"responses": [{"text": A, "correct": False}, {"text": B, "correct": True}]},
    ],
)
def test_each_candidate_has_its_own_label(candidates, read):
    assert [row.label.correct for row in read({"question": Q, **candidates}, labelled=True)] == [False, True]


def test_a_label_of_zeros_and_ones_must_be_explained(read):
    records = [{"problem": Q, "steps": STEPS, "label": label} for label in (0, 1)]
    with pytest.raises(InputError, match="--correct-column label or --first-error-column label"):
        read(*records, labelled=True)
    assert [row.label for row in read(*records, labelled=True, correct="label")] == [
        Label(False),
        Label(True),
    ]
    assert read(*records, labelled=True, first_error="label")[1].label == Label(False, 1)


def test_labels_matter_only_when_asked_for(read):
    assert read({"problem": Q, "solution": A, "correct": "maybe"})[0].sample
    assert (
        "should be true or false"
        in read({"problem": Q, "solution": A, "correct": "maybe"}, labelled=True)[0].error
    )
    with pytest.raises(InputError, match="no column looks like a label"):
        read({"problem": Q, "solution": A}, labelled=True)


@pytest.mark.parametrize("name", ["answer", "prediction", "model_answer"])
@pytest.mark.parametrize(
    "answer",
    [r"\left( 1, \frac{\pi}{4} \right)", "y = 2x + 3", "x^2 + 4 = y", "a = 1, b = 2", "12 square feet"],
)
def test_a_bare_answer_may_be_any_formula(read, name, answer):
    assert [row.sample for row in read({"problem": Q, "solution": A, name: answer})] == [Sample(Q, A)]


@pytest.mark.parametrize("working", ["6*7=42", "2x = 6, x = 3", "x = 6/2 = 3", "she has 42"])
def test_terse_working_is_a_rival(read, working):
    with pytest.raises(InputError, match="'solution' or 'attempt'"):
        read({"problem": Q, "solution": A, "attempt": working})


def test_a_column_of_bare_answers_is_no_rival_to_the_solution(read):
    answers = ["44", r"\left( 3, \frac{\pi}{2} \right)", "7", "x = 2", "9"]
    rows = read(*({"problem": Q, "solution": A, "answer": answer} for answer in answers))
    assert [row.sample for row in rows] == [Sample(Q, A)] * len(answers)
    worded = ["44", "7", "The van has got forty two melons in it."]
    with pytest.raises(InputError, match="'solution' or 'answer'"):
        read(*({"problem": Q, "solution": A, "answer": answer} for answer in worded))


def test_step_labels_are_read_though_the_file_opens_with_many_right_rows(read):
    right, wrong = {"correct": True}, {"correct": False, "first_error": 1}
    rows = read(
        *({"problem": Q, "steps": STEPS, **label} for label in [right] * 300 + [wrong]), labelled=True
    )
    assert (len(rows), rows[-1].label) == (301, Label(False, 1))


def test_a_late_column_is_judged_by_more_than_its_first_cell(read):
    late = [{"correct": None, "label": step} for step in (1, -1, 0)]
    rows = read(
        *({"problem": Q, "steps": STEPS, **label} for label in [{"correct": True}] * 300 + late),
        labelled=True,
    )
    assert [row.label for row in rows[-3:]] == [Label(False, 1), Label(True, None), Label(False, 0)]
