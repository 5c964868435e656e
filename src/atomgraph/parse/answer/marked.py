"""The answers that a reply marks, by a box or a tag or by words such as "the answer is"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.tree import Expr, Number, Relation, Symbol, Words, is_closed, is_read, unknowns
from atomgraph.parse.answer.closing import REMARK, answer_in_sentence
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.in_words import worded_answer
from atomgraph.parse.answer.markers import MARKER, Mark, trimmed, without_delimiters
from atomgraph.parse.answer.measures import measure_after
from atomgraph.parse.answer.page import Page, is_whole_answer
from atomgraph.parse.answer.parts import gathered
from atomgraph.parse.answer.qualifiers import DOUBT, qualified, retraction_in
from atomgraph.parse.answer.stated import MAX_ANSWER, MAX_PARTS, is_list, rational_of, restates
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

# What follows an answer and is no part of it.
_AFTERWORD = Cue(
    REMARK,
    rf" \((?!{WORDS.either}|[A-Ja-j]\)|mod)[A-Za-z]{{2}}(?![^()]*\) ?[-+*/×=] )",
    r"</?[a-z|]|(?<![0-9)])!|[✓✔✅∎□]| \[[0-9]{1,2}\]",
    rf"(?<!,)(?<![a-z] is),? (?!where|when [a-z] ?=){WORDS.subordinate}|,? so\b",
)
_EXCLAIMED = re.compile(r"[0-9]{2}!$")  # "The answer is 87!" is no factorial
_MARKUP = r"[\s$,;{}*(]|\\[()\[\],; ]|\\(?:q?quad|text)"
_NAME = r"(?P<name>(?<![\w\\])[A-Za-z](?:_\{?\w\}?)?) ?= ?"
_JOINT = Cue(rf"(?:{_MARKUP}|{WORDS.both}|{WORDS.either}|{WORDS.perhaps}|[A-Za-z](?:_\{{?\w\}}?)? ?=)*+")
_NAMED = re.compile(rf"(?:^|[\s$(\[,])(?<![-+*/] ){_NAME}(?:\$|\\\()?\Z")
_EITHER, _OTHERWISE, _APPRAISAL = Cue(WORDS.either), Cue(WORDS.otherwise), Cue(WORDS.appraisal)
_OR_ELSE = Cue(rf"(?:{_MARKUP})*+{WORDS.either}(?: {WORDS.perhaps}| {WORDS.about}| it (?:is|could be))*+")
_LOOSELY = Cue(rf"(?:{_MARKUP})*+{WORDS.loosely}")
_SPOKEN_OF, _REJECTED = Cue(rf"{WORDS.naming_a_box} [$`\"]?\Z"), Cue(rf"(?:{_MARKUP})*+{WORDS.rejected}")
_DISBELIEF = Cue(rf"{WORDS.disbelief}(?: [a-z]+){{0,3}} \$?\Z")
_QUESTIONED, _ASKS = re.compile(r"(?:\$|\\\))? ?\?"), Cue(rf"(?:^|[.!?\n] ?){WORDS.yes_or_no} [^.!?]*\Z")
_STRUCK_OUT = re.compile(r"(?:(?<![~\w}$])~~|<!--[^>]{0,30}?|\\(?:[bx]?cancel|sout)\{)[ $]?\Z")
_OPERATOR = r"(?:[+*/×÷]|\\(?:times|cdot|div)\b)"
_OPERATES_BEFORE = re.compile(rf"(?:[0-9] ?{_OPERATOR} ?|\\(?:sqrt|frac)\{{)\Z")
_OPERATES_AFTER = re.compile(rf" ?(?:{_OPERATOR}|[-^]) ?[0-9]|\\(?:pi|sqrt)\b")
_WORKS_ON = Cue(WORDS.concluding, WORDS.leading_to, WORDS.subordinate, r"[0-9=⇒→]|\\(?:implies|Right)")
_RESTATED = Cue(rf"{WORDS.restating} \$?(?P<value>-?[0-9]+(?:[./][0-9]+)?)[\s$.!]*\Z")
_CHECKING, _CHECKED = Cue(WORDS.checking), Cue(rf"{WORDS.checking} [a-z]{{2,4}} \Z")
_BULLET = re.compile(r"^\s*(?:[-*•]|[0-9][.)]) ")
_LISTED_LINE = re.compile(rf"{_BULLET.pattern}|\s*\$?[a-z](?:_\w)? ?= ?[^=]*$")
_LISTED = 300  # characters
_HAS_WORDS = re.compile(r"[^\W\d_]{2}")
_SENTENCE = re.compile(r"[a-z]{2} [a-z]{2,} [a-z]{2}.*[.:]\s*\}*$")
_HAS_CONTENT = re.compile(r"[^\W\d_]{2}|[0-9].*\n")
_LETTER_AND_VALUE = re.compile(r"[\s*:]*[A-J]\. [^\sA-Za-z]+$", re.MULTILINE)
_PLAIN_ENDING = re.compile(r"[\s:*]*(-?[0-9]{1,30}(?:\.[0-9]{1,30})?)[\s.*]*")
_MAX_MARKS = 2 * MAX_PARTS
_BARE_ANSWER = 4  # words
_CLOSE_BOXES = 200  # characters for each, beyond which an earlier box is a step or a draft
_SPRAYED, _BARE_GAP = 3, 30  # answers, and the characters between each two
_AFTERMATH = 1_500  # characters


def marked_answers(page: Page, marks: Sequence[Mark]) -> list[Found]:
    """Each statement of the answer, in order. None stands before a last box that is empty or open."""
    marks = [mark for mark in marks[-_MAX_MARKS:] if not is_spoken_of(page, mark)]
    answers: list[Found] = []
    run: list[Found] = []  # boxes side by side, which make the last answer
    for previous, mark, following in zip([None, *marks], marks, [*marks[1:], None], strict=False):
        if mark.is_enclosed and not (following and following.opening < mark.closing):
            answer = _enclosed(page, mark, previous)
            if not answer:
                answers, run = [], []
                continue
            joint = _joint(page, previous, mark) if previous and 0 < len(run) < MAX_PARTS else None
            if joint and _may_be_a_part(page, run[-1], joint) and not _repeats(page, answer, run[-1]):
                run = [*run, answer]
                is_either = joint == " or " or " or " in answers[-1].text
                named = [_with_name(page, each) for each in run]
                answers[-1] = gathered(page, named, run[0].span.start, " or " if is_either else ", ")
                continue
            run = [answer]
        else:
            answer, run = _announced(page, mark, following, bool(answers)), []
        if answer and _is_not_asserted(page, mark):
            answer = answer._replace(is_hedged=True)
        answers += [answer] if answer else []
    return [*answers[:-1], _with_earlier_boxes(page, answers)] if len(answers) > 1 else answers


def _is_not_asserted(page: Page, mark: Mark) -> bool:
    """Whether it is disbelieved, or only asked or supposed: "Is it \\boxed{84}?"."""
    before = page.text[max(0, mark.opening - 40) : mark.opening]
    is_asked = mark.is_enclosed and _QUESTIONED.match(page.text, mark.closing) and _ASKS.search(before)
    return bool(is_asked or _DISBELIEF.search(before))


def is_spoken_of(page: Page, mark: Mark) -> bool:
    """Whether it only names the answer or its box: "to check our answer:", "put it in \\boxed{}"."""
    if not mark.is_enclosed:
        return bool(_CHECKED.search(page.text[max(0, mark.opening - 24) : mark.opening]))
    if _STRUCK_OUT.search(page.text, max(0, mark.opening - 40), mark.opening):
        return True
    is_empty = mark.end is not None and not page.text[mark.start : mark.end].strip(" .")
    before, after = (
        page.text[max(0, mark.opening - 20) : mark.opening],
        page.text[mark.closing : mark.closing + 9],
    )
    return is_empty and bool(_SPOKEN_OF.search(before) or re.match(r"[$`]? [a-z]{3}", after))


def _enclosed(page: Page, mark: Mark, previous: Mark | None) -> Found | None:
    inside = trimmed(page.text, Span(mark.start, mark.end or mark.start))
    if inside.start >= inside.end:
        return None
    written = without_delimiters(inside.of(page.text))
    if page.text[mark.opening] != "\\":
        return _stated_in(page, inside) or Found(written, inside, marked=True)
    if page.question and _HAS_WORDS.search(written) and "\\text" in written and page.question.has_parts:
        written = _without_names(page, written)
    is_announced = previous is not None and not previous.is_enclosed and mark.opening - previous.start < 24
    unit, end = measure_after(page.text, mark.closing)
    text = qualified(page, written, Span(mark.opening, end), is_announced=is_announced)
    if is_announced and previous and (first := _offered_before(page, previous, mark)):
        text = f"{first} or {text}"
    has_own_unit = unit and (_HAS_WORDS.search(written.replace("frac", "")) or written[-1] in "%°")
    is_an_operand = is_announced and bool(
        _OPERATES_BEFORE.search(page.text, max(0, mark.opening - 12), mark.opening)
        or _OPERATES_AFTER.match(page.text, mark.closing)
    )
    return Found(text, inside, marked=True, is_hedged=is_an_operand, unit="" if has_own_unit else unit)


def _without_names(page: Page, written: str) -> str:
    """The parts alone, of a box such as "centre (3, 0), radius 5"."""
    if is_read(page.question.read(written)):
        return written
    plain = " ".join(re.sub(r"\\text[a-z]* ?\{([^{}]*)\}|\\q?quad|\\[ ,;]", r" \1 ", written).split())
    whole = Span(0, len(plain))
    found = answer_in_sentence(Page(plain, whole, page.question), whole, marked=True)
    return found.text if found and found.last_part else written


def _offered_before(page: Page, announcement: Mark, box: Mark) -> str:
    """The 4 of "the answer is 4 or \\boxed{5}"."""
    words = page.text[announcement.start : box.opening].rstrip(" $\\(")
    either = _EITHER.search(words)
    first = (
        without_delimiters(words[: either.start()]).strip(" ,:")
        if either and either.end() == len(words)
        else ""
    )
    return first if first and is_read(page.question.read(first)) else ""


def _joint(page: Page, first: Mark, second: Mark) -> str | None:
    """ ", " or " or " between two boxes that are parts of one answer, and None between two answers."""
    if not first.is_enclosed or second.opening - first.closing > MAX_ANSWER:
        return None
    gap = page.text[measure_after(page.text, first.closing)[1] : second.opening]
    return (" or " if _EITHER.search(gap) else ", ") if _JOINT.regex.fullmatch(gap) else None


def _may_be_a_part(page: Page, box: Found, joint: str) -> bool:
    """Some writers box their working too. A sentence or a chain of steps is no part of the next box."""
    tree = page.question.read(box.text)
    is_working = _SENTENCE.search(box.text) or (isinstance(tree, Relation) and tree.signs.count("=") > 2)
    return is_read(tree) and not (is_working and joint == ", ")


def _repeats(page: Page, answer: Found, earlier: Found) -> bool:
    tree, earlier_tree = (page.question.read(_with_name(page, each).text) for each in (answer, earlier))
    if isinstance(tree, Relation) and isinstance(earlier_tree, Relation):
        return tree == earlier_tree
    return tree == earlier_tree or restates(
        *(page.question.read(each.with_unit) for each in (answer, earlier))
    )


def _with_name(page: Page, answer: Found) -> Found:
    """With the `y =` that stands before its box."""
    opening = page.text.rfind("\\", 0, answer.span.start)
    named = "=" not in answer.text and _NAMED.search(page.text[max(0, opening - 16) : max(0, opening)])
    return answer._replace(text=f"{named['name']} = {answer.text}") if named else answer


def _announced(page: Page, mark: Mark, following: Mark | None, has_earlier: bool) -> Found | None:
    """After words such as "the answer is". Another mark within their reach is left to speak for them."""
    if plain := _PLAIN_ENDING.fullmatch(page.text, mark.start, page.span.end):
        return Found(plain[1], Span(*plain.span(1)), marked=True)
    if following and not _HAS_CONTENT.search(page.text, mark.start, following.opening):
        return None
    reach = Span(mark.start, mark.end) if mark.end else page.sentence_from(mark.start, page.span.end)
    if reach.end <= reach.start or (following and following.opening < reach.end):
        return None
    choice = _LETTER_AND_VALUE.match(page.text, mark.start, page.span.end)
    reach = Span(*choice.span()) if choice else _with_listed_lines(page, reach)
    if following and following.opening < reach.end:
        return None
    answer = _whole(page, reach)
    tree = page.question.read(answer.text) if answer else None
    if isinstance(tree, Words) and answer:
        is_bare = len(answer.text.split()) <= _BARE_ANSWER and not _APPRAISAL.search(tree.text)
        is_idle = {*tree.text.split()} <= English.function_words or reach.of(page.text).rstrip().endswith(":")
        if (has_earlier or is_idle) and not _is_a_known_word(page, tree) and tree.text != "undefined":
            return None if has_earlier else _among_words(page, reach)
        answer = answer if is_bare or tree.text in ("yes", "no") or _is_a_known_word(page, tree) else None
    if _heads_working(page, reach):
        return answer if answer and answer.text.count("=") <= _is_named(tree) else None
    if answer or (has_earlier and _APPRAISAL.regex.search(page.text, *reach)):
        return answer
    found = _among_words(page, reach)
    return None if found and found.is_guess and has_earlier else found


def _is_a_known_word(page: Page, tree: Words) -> bool:
    return tree.text in page.question.alternatives or (
        tree.text in ("yes", "no") and not page.question.numbers
    )


def _is_named(tree: Expr | None) -> bool:
    return isinstance(tree, Relation) and bool(unknowns(tree.sides[0]))


def _with_listed_lines(page: Page, reach: Span) -> Span:
    """A list of a few short lines after "Answer:" is all one statement."""
    rest = page.text[reach.start : page.span.end] if page.span.end - reach.start < _LISTED else ""
    lines = rest.strip(" :*\n").splitlines()
    return Span(reach.start, page.span.end) if lines[1:] and all(map(_LISTED_LINE.match, lines)) else reach


def _heads_working(page: Page, reach: Span) -> bool:
    """Whether equations follow, as they do after the "Answer:" that opens a reply."""
    sign = page.text.find("=", reach.end, page.span.end)
    return sign >= 0 and not re.search(WORDS.checking, page.text[reach.end : sign][-200:])


def _stated_in(page: Page, span: Span) -> Found | None:
    if '"' in page.text[span.start - 1 : span.start] and "\\\\" in span.of(page.text):
        return Found(without_delimiters(span.of(page.text).replace("\\\\", "\\")), span, marked=True)  # JSON
    return _whole(page, span) or (_among_words(page, span) if _HAS_WORDS.search(span.of(page.text)) else None)


def _whole(page: Page, span: Span) -> Found | None:
    """Only if all of it, up to any afterword, reads as an answer."""
    span = trimmed(page.text, span)
    if span.end - span.start > MAX_ANSWER:
        return None
    if afterword := _AFTERWORD.regex.search(page.text, *span):
        if re.search(WORDS.out_of, afterword[0]) and page.question.asks(WORDS.a_share):
            return None  # it is one of the compounds, which are read among words
        span = trimmed(page.text, Span(span.start, afterword.start()))
    if _EXCLAIMED.search(page.text, *span):
        span = Span(span.start, span.end - 1)
    lines = span.of(page.text).splitlines()
    is_listed = len(lines) > 1 and all(map(_LISTED_LINE.match, lines))
    written = ", ".join(_BULLET.sub("", line) for line in lines) if is_listed else span.of(page.text)
    written = without_delimiters(written).strip("【】")
    return (
        Found(written, span, marked=True)
        if written and is_whole_answer(page.question.read(written))
        else None
    )


def _among_words(page: Page, reach: Span) -> Found | None:
    worded = worded_answer(page, [trimmed(page.text, reach)], marked=True)
    return worded or answer_in_sentence(page, reach, marked=True)


def _with_earlier_boxes(page: Page, answers: Sequence[Found]) -> Found:
    """The last answer, with the boxes before it where the problem asks for several values.

    Where it asks for one, a box for each reading of the problem is a hedge.
    """
    question, last = page.question, answers[-1]
    tree, standing = question.read(last.text), [last]
    if (
        isinstance(tree, Number)
        and _is_in_prose(page, last)
        and not is_closed(question.read(answers[-2].text))
    ):
        return answers[-2]  # "the answer is a polynomial of degree 2"
    if _are_sprayed(page, answers[-_SPRAYED:]):
        return last._replace(is_hedged=True)
    if is_list(tree) or not _is_boxed(page, last):
        return last
    for earlier in reversed(answers[:-1]):
        between = Span(earlier.span.end, standing[0].span.start)
        if _repeats(page, last, earlier) or not _is_boxed(page, earlier) or retraction_in(page, between):
            return last if standing[1:] and _repeats(page, last, earlier) else _joined(page, standing)
        is_a_value = _is_a_value(question.read(earlier.text)) and not _SENTENCE.search(earlier.text)
        if is_a_value and not _REJECTED.regex.match(page.text, earlier.span.end):
            standing.insert(0, earlier)
    return _joined(page, standing)


def _are_sprayed(page: Page, answers: Sequence[Found]) -> bool:
    """Whether several answers to one question follow each other, with no working between them."""
    gaps = [page.text[one.span.end : other.span.start] for one, other in pairwise(answers)]
    are_bare = all(len(gap) < _BARE_GAP and not re.search("[0-9=]", gap) for gap in gaps)
    values = {rational_of(page.question.read(answer.text)) for answer in answers} if are_bare else set()
    may_be_several = page.question.has_parts or page.question.has_several_values
    return len(values - {None}) == _SPRAYED and not may_be_several


def _joined(page: Page, boxes: Sequence[Found]) -> Found:
    question, last = page.question, boxes[-1]
    if len(boxes) == 1:
        return last
    between = page.text[boxes[-2].span.end : last.span.start]
    is_summed_up = any(not marker["box"] for marker in MARKER.finditer(between[-60:]))
    are_close = last.span.start - boxes[0].span.end < _CLOSE_BOXES * len(boxes)
    if are_close and (question.has_parts or (question.has_several_values and not is_summed_up)):
        whole = gathered(page, [_with_name(page, box) for box in boxes], page.span.start)
        return whole._replace(rivals=(last.text,))
    if page.sentence_from(boxes[-2].span.end, last.span.start).end != last.span.start:
        return last
    if _OTHERWISE.search(between):
        return last._replace(is_hedged=True)
    if _WORKS_ON.search(between) or is_summed_up:
        return last
    return gathered(page, boxes[-2:], page.span.start)._replace(rivals=(last.text,))


def _is_in_prose(page: Page, answer: Found) -> bool:
    return bool(re.search(r"[a-z]{3} (?<! is )(?<! are )\$?\Z", page.text[: answer.span.start][-12:]))


def _is_boxed(page: Page, answer: Found) -> bool:
    return "box" in page.text[max(0, answer.span.start - 12) : answer.span.start]


def _is_a_value(tree: Expr) -> bool:
    """As against a step on the way, such as `2x = 6`."""
    return not isinstance(tree, Relation) or isinstance(tree.sides[0], Symbol) or not unknowns(tree.sides[0])


def aftermath(page: Page, answer: Found) -> Span | None:
    """What follows the answer, if it has words that could change it."""
    end = min(page.span.end, answer.span.end + _AFTERMATH)
    return Span(answer.span.end, end) if _HAS_WORDS.search(page.text, answer.span.end, end) else None


def with_afterthoughts(page: Page, answer: Found, after: Span) -> Found:
    """With the "or 72" that follows it, and hedged if the writer says that there is no telling."""
    start = measure_after(page.text, after.start + page.text.startswith("}", after.start))[1]
    if offer := _OR_ELSE.regex.match(page.text, start, after.end):
        sentence = page.sentence_from(start, after.end)
        other = next((m for m in page.mentions(sentence) if 0 <= m.outer.start - offer.end() <= 3), None)
        if other and is_read(other.tree) and not restates(other.tree, page.question.read(answer.with_unit)):
            answer = answer._replace(text=f"{answer.with_unit} or {other.text}", unit="")
    is_hedged = (
        DOUBT.regex.search(page.text, *after)
        or _LOOSELY.regex.match(page.text, start, after.end)
        or _ends_on_another(page, answer, after)
    )
    return answer._replace(is_hedged=True) if is_hedged else answer


def _ends_on_another(page: Page, answer: Found, after: Span) -> bool:
    """Whether the last words offer a new number in its place, with no check to explain them."""
    is_close = after.end - after.start < _CLOSE_BOXES
    restated = is_close and _RESTATED.regex.search(page.text, *after)
    if not restated or _CHECKING.regex.search(page.text, *after):
        return False
    other = page.question.read(restated["value"])
    is_new = rational_of(other) not in page.question.numbers and restated["value"] not in answer.text
    return is_new and not restates(other, page.question.read(answer.with_unit))
