import pytest

from atomgraph.numbering import step_numbers
from atomgraph.span import Span


def numbers(*steps, thinking=()):
    text = "\n".join(steps)
    starts = [sum(len(step) + 1 for step in steps[:index]) for index in range(len(steps))]
    spans = [Span(start, start + len(step)) for start, step in zip(starts, steps, strict=True)]
    return " ".join(step_numbers(text, spans, [spans[index] for index in thinking]))


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (["6 * 14 = 84", "84 - 19 = 65"], "1 2"),
        (["Go.\n1. Add", "2. Halve", "So it is 4."], "1 2 3"),
        (["We have 2 + 2 = 4.", "### ✅ **Step 1: Add**", "**Step 2**: Halve", "So it is 4."], "0 1 2 2a"),
        (["Step 1: Cases", "1. Odd", "2. Even", "STEP 2. Sum"], "1 1a 1b 2"),
        (["1) Add", "2) Halve", "1) Check", "2) Again"], "1 2 1a 2a"),
        (["Let", "So", "### Step 1: Add", "Done"], "0 0a 1 1a"),
        (["(3) Add", "(4) Halve"], "3 4"),
        (["Given:\n1. a\n2. b", "Add", "Halve"], "1 2 3"),
        (["Let", "So", "Then", "1. Odd", "2. Even"], "1 2 3 4 5"),
        (["Add", "Step 1 gives 4.", "Step 2 gives 8."], "1 2 3"),
        (["Add", "5.5 + 1 = 6.5", "7. = 7"], "1 2 3"),
    ],
)
def test_the_writer_s_numbers_are_kept(steps, expected):
    assert numbers(*steps) == expected


def test_a_list_in_the_thinking_is_not_the_numbering():
    assert numbers("<think>\n1. Plan</think>", "Go", "1. Add", "2. Halve", thinking=[0]) == "T1 0 1 2"


def test_no_two_steps_share_a_number():
    found = numbers("Go", "Step 1: Add", *["More"] * 60, "Step 2: End").split()
    assert len(set(found)) == len(found)
    assert found[27:29] == ["1z", "1aa"]
