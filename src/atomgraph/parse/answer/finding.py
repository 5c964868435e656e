"""Where a reply states its final answer. References, votes, rewards and `grade` all find it here."""

import re
from typing import NamedTuple

from atomgraph.language.cues import word_set
from atomgraph.language.english import English
from atomgraph.maths.tree import Relation, Words, has_kind, is_closed, is_read
from atomgraph.parse.answer.closing import closing_answer, closing_sentences
from atomgraph.parse.answer.exercises import solved_letters
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.marked import aftermath, is_spoken_of, marked_answers, with_afterthoughts
from atomgraph.parse.answer.markers import find_marks, trimmed, without_delimiters
from atomgraph.parse.answer.page import Page, is_whole_answer
from atomgraph.parse.answer.parts import sections
from atomgraph.parse.answer.qualifiers import retraction_in
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.stated import MAX_ANSWER, is_list
from atomgraph.parse.answer.unfinished import SECOND_THOUGHT
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

_NEVER_LAST = English.function_words - word_set("left total each altogether all together now old times ago x")
_ENDING = re.compile(
    r"(?:(?P<word>[A-Za-z]+)|(?P<sum>(?<![\w)])[0-9.]+ ?[-+*×÷] ?[0-9.]*[0-9])|[-+×÷/^=≈<(\[{,:]|(?<!\*)\*)\Z"
)
_OPEN_INTERVAL = re.compile(r"[][][^][\n]{1,30}[;,][^][\n]{1,30}\[\Z")  # ]2 ; 3[
_LINE_BREAK = re.compile(r"(?<!\\\\)\n(?!\s*\\end)")
_PLAIN_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{2,}")
_BARE_WORDS = 2


class Ending(NamedTuple):
    """Each statement of the final answer, in order. A reply that breaks off has none."""

    answers: tuple[Found, ...] = ()
    breaks_off: bool = False


def find_answers(text: str, parts: list[Span], question: PosedQuestion) -> Ending:
    """`parts` are the stretches of `text` that are the reply."""
    parts = [part for part in parts if not part.of(text).isspace()]
    if not parts:
        return Ending()
    page = Page(text, Span(parts[0].start, parts[-1].end), question)
    answers = _answers_on(page, parts)
    if (
        (")" in text or "art " in text)
        and question.part_labels
        and not (answers and _covers_the_parts(page, answers[-1]))
    ):
        answers = _by_section(page, must_be_marked=bool(answers and answers[-1].marked)) or answers
    return Ending((), True) if _breaks_off(page, answers) else Ending(tuple(answers))


def _answers_on(page: Page, parts: list[Span]) -> list[Found]:
    marks = [*find_marks(page.text, parts)]
    answers = marked_answers(page, marks)
    if not answers:
        has_broken_box = any(mark.is_enclosed and not is_spoken_of(page, mark) for mark in marks)
        return [] if has_broken_box else _unmarked(page, parts[-1])
    if answers[-1].is_guess and len(answers) == 1:
        return _unmarked(page, parts[-1]) or answers  # the words announced no value after all
    if not (after := aftermath(page, answers[-1])):
        return answers
    if retraction := retraction_in(page, after):
        return _unmarked(page, Span(retraction.end(), page.span.end))
    return [*answers[:-1], with_afterthoughts(page, answers[-1], after)]


def _unmarked(page: Page, within: Span) -> list[Found]:
    if bare := _bare(page, within):
        return [bare]
    sentences = closing_sentences(page, within)
    answer = closing_answer(page, sentences)
    if answer and retraction_in(page, Span(answer.span.end, within.end)):
        return []
    return [solved_letters(page, sentences, answer) or answer] if answer else []


def _bare(page: Page, within: Span) -> Found | None:
    """A reply that is an answer and nothing else."""
    span = trimmed(page.text, within) if within.end - within.start <= MAX_ANSWER else None
    if not span or (_LINE_BREAK.search(page.text, *span) and not page.text.startswith("\\begin", span.start)):
        return None
    written, tree = page.read(span)
    words = _PLAIN_WORD.findall(written.lower())
    if isinstance(tree, Words):
        is_prose = len(words) > _BARE_WORDS or not English.function_words.isdisjoint(tree.text.split())
        is_prose |= len(words) > 1 and bool(re.search(f"{WORDS.no}|{WORDS.negation}", tree.text))
    else:
        is_prose = len(words) > _BARE_WORDS + 1 or "is" in words or (is_list(tree) and has_kind(tree, Words))
    is_calculation = (
        isinstance(tree, Relation) and "=" in tree.signs and (is_closed(tree) or _is_a_step(page, tree))
    )
    return Found(written, span) if is_whole_answer(tree) and not is_calculation and not is_prose else None


def _is_a_step(page: Page, equation: Relation) -> bool:
    """Whether it starts from the problem's own expression, as `6x + 9 = 3(2x + 3)` does."""
    return equation.sides[0] in page.question.formulas or len(equation.sides) > 2


def _covers_the_parts(page: Page, answer: Found) -> bool:
    tree = page.question.read(answer.text)
    return is_list(tree) and is_read(tree) and not answer.last_part and "\n" not in answer.span.of(page.text)


def _by_section(page: Page, *, must_be_marked: bool) -> list[Found]:
    """The answer to each labelled part, from the stretch of the reply that has its label."""
    parts = []
    for name, span in sections(page):
        section = Page(page.text, span, page.question.of_part(name))
        answers = _answers_on(section, [span])
        if not answers or (must_be_marked and not answers[-1].marked):
            return []
        parts.append((name, answers[-1]))
    if not parts:
        return []
    last = parts[-1][1]
    text = "; ".join(f"({name}) {answer.with_unit}" for name, answer in parts)
    is_guess = any(answer.is_guess for _, answer in parts)
    return [last._replace(text=text, unit="", is_guess=is_guess, rivals=(), last_part=last.with_unit)]


def _breaks_off(page: Page, answers: list[Found]) -> bool:
    """In the middle of a sentence or a calculation, with no answer marked since the last second thought."""
    last = answers[-1] if answers else None
    if last and last.marked and not SECOND_THOUGHT.regex.search(page.text, last.span.end, page.span.end):
        return False
    written = page.text[max(page.span.start, page.span.end - 200) : page.span.end].rstrip()
    if written.rfind("<<") > written.rfind(">>") and "\n" not in written.rpartition("<<")[2]:
        return True  # inside a calculator's annotation
    if not (ending := _ENDING.search(written)) or _OPEN_INTERVAL.search(written):
        return False
    line = re.split(r"\n|[.!?] ", written)[-1]
    is_the_answer = (
        last is not None
        and last.span.end >= page.span.end - 200
        and without_delimiters(line).endswith(last.text[-8:])
    )
    if ending["word"]:
        is_a_letter = len(ending["word"]) == 1 and is_the_answer
        return not is_a_letter and (
            ending["word"] in _NEVER_LAST or not (is_the_answer or re.search("[0-9]", line))
        )
    if ending["sum"]:
        return not (last and last.span == trimmed(page.text, page.span)) and is_closed(
            page.question.read(last.text if last else "0")
        )
    return True
