"""Choosing a layout from a file's first records. Where two readings are possible, it stops and names them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from atomgraph.errors import InputError
from atomgraph.records import cells
from atomgraph.records.cells import EACH, Address, dotted, name_key, quoted
from atomgraph.records.head import Head
from atomgraph.records.label_columns import column_beside, with_labels
from atomgraph.records.layout import BatchQuestion, Layout, names_steps
from atomgraph.records.references import ReferenceColumn
from atomgraph.records.row import CANDIDATE, DEPARTURE, MISTAKE, Columns

_PROBLEM = {"problem", "question"}
_PROMPT = {"prompt", "query", "instruction", "input"}  # a second choice: it often wraps the question
_CHAT = {"messages", "conversations", "conversation"}

_GENERATED = {"response", "completion", "output", "generation"}
_ONE = _GENERATED | {"solution", "prediction", "candidate", "attempt"}
_SEVERAL = {f"{word}s" for word in _ONE}
_SOLUTION = _ONE | _SEVERAL | _CHAT | {"steps", "reasoning", "rationale", "cot", "working", "generated"}
_WHO_ANSWERED = {"model", "student", "predicted"}
_GOLD = {"gold", "golden", "reference", "ref", "target", "truth", "gt", "expected", "correct", "true"}
_OTHER_FORM = {"solution": "steps", "steps": "solution"}

_STORY = {"body", "story"}
_OF_EACH_STEP = {"dependencies", "labels", "first_error", "step_scores"}
_BATCH_CHOICES, _BATCH_RESPONSE = ("response", "body", "choices", EACH), ("response", "body", "output")
_FINAL_ANSWER = re.compile(r"answer is|answer:|####|\\boxed", re.IGNORECASE)


def names_columns(row: Sequence[str], chosen: Columns) -> bool:
    """Whether a table's row is its header, and not a title above it."""
    names = {name_key(cell) for cell in row if len(cell) < 100} - {""}
    if named_by_user := [name for name in (chosen.problem, *chosen.solutions) if name]:
        return all(names & {name_key(name), name_key(name.partition(".")[0])} for name in named_by_user)
    return bool(names & _CHAT or (len(names) > 1 and names & (_PROBLEM | _PROMPT)))


def recognise(
    records: Sequence[dict[str, Any]],
    chosen: Columns,
    labelled: bool,
    questions: Mapping[str, BatchQuestion] | None,
    needs_problem: bool = True,
) -> Layout:
    """The layout of a file that begins with `records`. `questions` are OpenAI Batch's, by `custom_id`."""
    head = Head(records)
    reference = head.address(chosen.reference) if chosen.reference else None
    problems: tuple[Address, ...] = (head.address(chosen.problem),) if chosen.problem else ()
    solutions = tuple(_with_candidates(head, head.address(name)) for name in chosen.solutions)
    several, other_form = len(solutions) > 1, None

    if head.has("custom_id", "url", "body") and not solutions:
        raise InputError("it holds OpenAI Batch requests. Give the batch's output, and this with --requests.")
    if _is_batch_output(head):
        solutions = solutions or (_BATCH_RESPONSE if head.filled(_BATCH_RESPONSE) else _BATCH_CHOICES,)
        if not problems and questions is None:
            raise InputError("it is OpenAI Batch output, with no questions. Add --requests and their file.")
    elif questions is not None:
        raise InputError("--requests is for OpenAI Batch output, which this is not.")
    if head.has("doc", "resps"):  # lm-evaluation-harness, whose other columns are gold
        solutions = solutions or (("resps", "0", EACH),)
    if not solutions:
        solutions, several = _solutions(head, taken=[reference, *problems])
        # A file may turn from text to lists of steps, or back, long after its first records.
        other_form = _OTHER_FORM.get(name_key(dotted(solutions[0])))

    problems = (("custom_id",),) if questions else problems or _problems(head, solutions)
    if needs_problem and not problems:
        raise InputError(f"no column looks like a problem. {head.listing()} Choose with --problem-column.")
    layout = Layout(
        problems=problems,
        chats=problems == solutions and not chosen.problem,
        story=None
        if chosen.problem or not problems
        else _story(head, problems[0], taken=[reference, *solutions]),
        lists_are_steps=_lists_are_steps(head, solutions[0]),
        thinking_open=chosen.thinking_open,
        solutions=solutions,
        several=several or any(EACH in address for address in solutions),
        fallback=(other_form,) if other_form and not head.has(other_form) else None,
        questions=questions,
        reference=reference,
        references=ReferenceColumn.of(head.filled(reference) if reference else ()),
        group=_group(head, chosen.group),
        dependencies=("dependencies",),
    )
    layout = replace(layout, step_scores=column_beside(layout, head, chosen.step_scores))
    return with_labels(layout, head, chosen) if labelled else layout


def _is_batch_output(head: Head) -> bool:
    if not head.has("custom_id", "response"):
        return False
    return bool(head.named({"body"}, depth=2)) or (head.has("error") and not head.filled(("response",)))


def _group(head: Head, name: str | None) -> Address | None:
    if name in (CANDIDATE, DEPARTURE, MISTAKE):
        return (name,)
    return head.address(name) if name else None


def _story(head: Head, problem: Address, taken: Sequence[Address | None]) -> Address | None:
    """The column of the story, where it is kept apart from the question, as in ASDiv and SVAMP."""
    found = [at for at in head.named(_STORY, len(problem)) if at[:-1] == problem[:-1] and at not in taken]
    return found[0] if found and name_key(problem[-1]) == "question" and head.holds_prose(found[0]) else None


def _lists_are_steps(head: Head, solution: Address) -> bool:
    """Whether a list of one text is a solution of one step, and not one generation."""
    if head.named(_OF_EACH_STEP):
        return True
    has_longer = any(isinstance(cell, list) and len(cell) > 1 for cell in head.filled(solution))
    return has_longer and not _words(solution) & _GENERATED


def _words(address: Address) -> set[str]:
    return set(name_key(dotted(address)).split("_"))


def _solutions(head: Head, taken: Sequence[Address | None]) -> tuple[tuple[Address, ...], bool]:
    """Where the solutions are, and whether a record has one in each of those places."""
    free = [at for at in head.addresses if at not in taken and not _words(at) & _GOLD]
    named = [at for at in free if _names_a_solution(at[-1]) and head.holds_prose(at)]
    named = [at for at in named if not head.holds_bare_answers(at)] or named
    top = [at for at in named if len(at) == 1]
    if not top and len(named) > 1 and len({name_key(at[-1]) for at in named}) == 1:
        return tuple(named), True  # as in small.solution and large.solution

    chats = (at for at in free if len(at) == 1 and not _words(at) & _PROMPT and _holds_chats(head, at))
    found = top or named or [*chats] or [at for at in head.named(_SOLUTION) if at in free]
    worked_answer = [at for at in head.named({"answer"}) if at in free and head.holds_prose(at)]
    if worked_answer and not found:  # GSM8K, unless a column with a name of its own holds working too
        others = [at for at in free if len(at) == 1 and not _words(at) & (_PROBLEM | _PROMPT | {"answer"})]
        found = worked_answer + [at for at in others if _holds_working(head, at)]
    elif any(name_key(at[-1]) == "solution" for at in found):  # often gold, so consider the others too
        rivals = [at for at in worked_answer if not head.holds_bare_answers(at)] + head.named(_GENERATED)
        found += [at for at in rivals if at in free and at not in found]
    if not found:
        raise InputError(f"no column looks like a solution. {head.listing()} Choose with --solution-column.")

    for one, other in combinations(found, 2):
        are_two_forms = _OTHER_FORM.get(name_key(one[-1])) == name_key(other[-1])
        for record, a, b in zip(head.records, head.texts(one), head.texts(other), strict=True):
            if a != b and ((a and b) or (not are_two_forms and one[0] in record and other[0] in record)):
                raise _ambiguous("solution", found)
    found.sort(key=lambda at: name_key(at[-1]) != "steps")  # steps first, to keep their indices
    found = [(*at, EACH) if _holds_samples(head, at) else _with_candidates(head, at) for at in found]
    return tuple(found), False


def _holds_chats(head: Head, address: Address) -> bool:
    return any(map(cells.is_chat, head.filled(address))) and any(head.texts(address))


def _holds_samples(head: Head, address: Address) -> bool:
    """Whether a column's lists mostly state a final answer before their last item, as steps do not."""
    if names_steps(address) or head.named(_OF_EACH_STEP):
        return False
    lists = [cell for cell in head.filled(address) if isinstance(cell, list) and not cells.is_chat(cell)]
    early = [str(item) for items in lists for item in items[:-1]]
    return 2 * sum(bool(_FINAL_ANSWER.search(text)) for text in early) > len(early)


def _names_a_solution(name: str) -> bool:
    words = _words((name,))
    return bool(words & _SOLUTION or (words & _WHO_ANSWERED and words & {"answer", "work"}))


def _holds_working(head: Head, address: Address) -> bool:
    return head.holds_prose(address) and any(re.search(r"\d\D+\d", text) for text in head.texts(address))


def _with_candidates(head: Head, address: Address) -> Address:
    """The address of each item, if the column is a list under a plural such as `responses`."""
    name = name_key(address[-1])
    is_stepwise = name == "completions" and head.has("labels")  # TRL
    is_list = any(isinstance(cell, list) and not cells.is_chat(cell) for cell in head.filled(address))
    return (*address, EACH) if is_list and name.split("_")[-1] in _SEVERAL and not is_stepwise else address


def _problems(head: Head, solutions: tuple[Address, ...]) -> tuple[Address, ...]:
    def asked(cell: Any) -> str:
        return cells.as_problem(cell, answered=True) if cells.is_chat(cell) else ""

    if all(any(head.texts(address, asked)) for address in solutions):
        return solutions
    with_prose = [at for at in head.addresses if _words(at[-1:]) & _PROBLEM and head.holds_prose(at)]
    choices = [head.named(names, depth) for depth in (1, 2) for names in (_PROBLEM, _PROMPT, _CHAT)]
    # A column called `Question` may hold just the question's number.
    choices[0] = [at for at in choices[0] if at in with_prose or not with_prose]
    for choice in *choices, with_prose:
        texts = {at: head.texts(at, cells.as_problem) for at in choice if at not in solutions}
        if found := [at for at in texts if any(texts[at])]:
            for one, other in combinations(found, 2):
                if any(a and b and a != b for a, b in zip(texts[one], texts[other], strict=True)):
                    raise _ambiguous("problem", found)
            return tuple(found)
    return tuple(head.named(_PROBLEM | _PROMPT)[:1])


def _ambiguous(role: str, found: Sequence[Address]) -> InputError:
    return InputError(f"the {role} could be in {quoted(found, 'or')}. Choose with --{role}-column.")
