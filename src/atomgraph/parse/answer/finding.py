"""Where a solution states its final answer."""

import re
from collections.abc import Sequence

from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import Call, Listing, Relation, Symbol, Words, has_call
from atomgraph.parse.answer.exercises import rewritten_form, solved_letters
from atomgraph.parse.answer.markers import Mark, find_marks, joint, trimmed
from atomgraph.parse.answer.spans import MAX_TOKENS, AnswerReader
from atomgraph.parse.answer.stated import MAX_ANSWER, MAX_PARTS, conclusion_of
from atomgraph.parse.document import Answer, Problem
from atomgraph.parse.prose.syntax import Kind, Sentence
from atomgraph.parse.symbols.passages import Mathematics
from atomgraph.parse.text.tex import find_regions
from atomgraph.span import Span

_CHECK_LINE = re.compile(
    r"""\W*(?:(?:double.|quick\ |to\ |let's\ |let\ us\ |we\ can\ )?(?:check|verif)|probe\b|proof:
      | [0-9]+\ (?:marks?|pts?)\W*$ | (?:marks?|points?):\ ?[0-9] )""",
    re.IGNORECASE | re.VERBOSE,
)
_CONCLUDING = r"\b(?:[Ss]o|[Tt]herefore|[Tt]hus|[Hh]ence)\b"
_CONCLUDES = re.compile(_CONCLUDING)
_LEAD_IN = re.compile(rf"(?:(?:{_CONCLUDING}|\b(?:is|are|be|get|gives|equals|at|has)\b)[,:]?|:)\s")
_APPRAISAL = re.compile("correct|right|wrong|reasonable|valid|consistent|verified|confirm|follow|below|same")
_CLOSING_SENTENCES, _CHECKING_SENTENCES = 3, 8
_BARE_ANSWER = 4  # tokens


def find_answers(
    text: str,
    parts: Sequence[Span],
    sentences: Sequence[Sentence],
    mathematics: Mathematics,
    problem: Problem,
) -> tuple[Answer, ...]:
    """Each marked answer in `parts`, or failing that what the closing sentences are about."""
    if not sentences:
        return ()
    working = _before_check(text, sentences)
    reader = AnswerReader(text, sentences, working, problem)
    marks = [*find_marks(text, parts)]
    answers = _marked(reader, marks)
    if answers or any(mark.is_box for mark in marks):
        return tuple(answers)
    if problem.is_symbolic and (rewritten := rewritten_form(reader, working[-1], problem)):
        return (rewritten,)
    closing = (_unmarked(reader, sentence) for sentence in reversed(working[-_CLOSING_SENTENCES:]))
    answer = next(filter(None, closing), None)
    if answer and problem.is_symbolic:
        answer = solved_letters(reader, mathematics, problem, answer) or answer
    return (answer,) if answer else ()


def _before_check(text: str, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    """Without the lines at the end that check the answer or give marks for it, and conclude nothing new."""
    for index in reversed(range(max(1, len(sentences) - _CHECKING_SENTENCES), len(sentences))):
        sentence = sentences[index]
        if _CHECK_LINE.match(text, *sentence.span):
            return sentences[:index]
        if sentence.quantities and (not sentence.equations or _CONCLUDES.search(text, *sentence.span)):
            break
    return sentences


def _marked(reader: AnswerReader, marks: Sequence[Mark]) -> list[Answer]:
    answers: list[Answer] = []
    parts = 0  # the boxes that make the last answer
    for previous, mark, following in zip([None, *marks], marks, [*marks[1:], None], strict=False):
        answer = _boxed(reader, mark) if mark.is_box else _announced(reader, mark, following)
        if not answer or (answers and not mark.is_box and isinstance(answer.tree, Words)):
            parts = 0
            continue
        between = joint(reader.text, previous, mark) if previous and 0 < parts < MAX_PARTS else None
        if between and not _repeats(answer, answers[-1]):
            first = answers.pop()
            whole = Span(first.span.start, answer.span.end)
            answer = reader.read(whole, marked=True, written=first.text + between + answer.text)
        parts = parts + 1 if between else 1
        answers.append(answer)
    return answers


def _repeats(answer: Answer, earlier: Answer) -> bool:
    return answer.tree == earlier.tree or (answer.value is not None and answer.value == earlier.value)


def _boxed(reader: AnswerReader, box: Mark) -> Answer | None:
    inside = trimmed(reader.text, Span(box.start, box.end or box.start))
    return reader.read(inside, marked=True) if inside.start < inside.end else None


def _announced(reader: AnswerReader, mark: Mark, following: Mark | None) -> Answer | None:
    """After words such as "the answer is". Another mark within their reach is left to speak for them."""
    reach = Span(mark.start, mark.end or reader.extent(reader.sentence_at(mark.start)).end)
    if reach.end <= reach.start or (following and following.start <= reach.end):
        return None
    tokens = reader.tokens_in(reach)
    is_short, heads_working = len(tokens) <= _BARE_ANSWER, reach.end < reader.last_result
    answer = reader.read_whole(reach, marked=True) if reach.end - reach.start <= MAX_ANSWER else None
    if heads_working:
        return answer if answer and is_short and answer.value is not None else None
    if answer and isinstance(answer.tree, Words):
        return answer if is_short and not _APPRAISAL.search(answer.tree.text) else None
    opening = {token.kind for token in tokens[:2]}
    if not answer and Kind.WORD not in opening and opening & {Kind.OPAQUE, Kind.COMMAND}:
        return reader.read(trimmed(reader.text, reach), marked=True)  # a formula that cannot be read
    return answer or reader.read_number(tokens, marked=True)


def _unmarked(reader: AnswerReader, sentence: Sentence) -> Answer | None:
    """A formula that ends the sentence, or else its most prominent number, or a formula inside it."""
    whole, tokens = reader.extent(sentence), sentence.tokens[-MAX_TOKENS:]
    if whole.end - whole.start > MAX_ANSWER:
        return reader.read_number(tokens, marked=False)
    starts = [lead.end() for lead in _LEAD_IN.finditer(reader.text, *whole)]
    starts = starts if _CONCLUDES.match(reader.text, whole.start) else [whole.start, *starts]
    tails = (reader.read_whole(Span(start, whole.end), marked=False) for start in starts)
    tail = next((tail for tail in tails if tail and not isinstance(tail.tree, Words | Symbol)), None)
    if tail and _is_symbolic(tail):
        return tail
    inside = (reader.read_whole(region.outer, marked=False) for region in find_regions(reader.text, whole))
    formulas = [formula for formula in inside if formula and _is_symbolic(formula)]
    outside = [t for t in tokens if not any(f.span.start < t.end and t.start < f.span.end for f in formulas)]
    number = reader.read_number(outside, marked=False)
    if not number and tail and _gives_a_letter(tail):
        return tail  # 3 = x
    is_new = number and float(number.value or 0) not in reader.givens
    return (
        formulas[-1] if formulas and not is_new and not _stands_after(number, formulas[-1], whole) else number
    )


def _gives_a_letter(answer: Answer) -> bool:
    tree = answer.tree
    return answer.value is not None and isinstance(tree, Relation) and isinstance(tree.sides[0], Symbol)


def _stands_after(number: Answer | None, formula: Answer, sentence: Span) -> bool:
    """Whether a number ends its sentence, as in "the value of $x^2$ is 4"."""
    return (
        number is not None and formula.span.end <= number.span.start and sentence.end - number.span.end <= 3
    )


def _is_symbolic(answer: Answer) -> bool:
    """Whether it is mathematics that no rational number states. "3 cats and 4 dogs" is only prose."""
    tree = conclusion_of(answer.tree)
    is_prose = isinstance(tree, Listing) and has_call(tree, "unit")
    has_number = any(character.isdigit() for character in answer.text) or value_of(tree) is not None
    needs_no_number = isinstance(tree, Call) and tree.name in ("choice", "∅", "ℝ")
    return answer.value is None and (has_number or needs_no_number) and not is_prose
