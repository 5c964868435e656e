"""The answer that a sentence gives among its other words, and that of a reply with no mark."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Number,
    Relation,
    Symbol,
    is_closed,
    is_read,
    number,
    unknowns,
)
from atomgraph.parse.answer.compounds import compounds_round
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.in_words import worded_answer
from atomgraph.parse.answer.measures import without_unit
from atomgraph.parse.answer.page import Mention, Page
from atomgraph.parse.answer.parts import gathered
from atomgraph.parse.answer.qualifiers import DOUBT, is_denied, qualified
from atomgraph.parse.answer.stated import conclusion_of, is_list, rational_of
from atomgraph.parse.answer.tidying import PRECISION
from atomgraph.parse.answer.words import WORDS
from atomgraph.parse.text.characters import TICKS
from atomgraph.span import Span

REMARK = rf"[(\[]\s?[0-9]+\s{WORDS.credit}\s?[)\]]|{PRECISION}"
_REMARK = Cue(REMARK)
_CHECK_LINE = Cue(rf"\W*(?:{WORDS.checking}|[0-9]+ {WORDS.credit}\W*$|{WORDS.credit}: ?[0-9])")
_ASIDE, _CONCLUDING, _TICK = (
    Cue(WORDS.aside, r"^\([^\W\d_]{2}.*\)\.?$"),
    Cue(WORDS.concluding, "∴"),
    Cue(TICKS),
)
_STATED = Cue(rf"(?:{WORDS.stating}|:)(?:[\s$*:]|\\[(\[]|{WORDS.about})*\Z")
_CLAUSE = Cue(
    rf"(?P<concluding>{WORDS.concluding}|{WORDS.leading_to})",
    rf"(?P<subordinate>{WORDS.subordinate}|\((?=[^\W\d_]{{2}}))",
    rf"(?P<both>{WORDS.both})|[,;:，；)]|{WORDS.contrast}",
)
_JOINT = Cue(
    rf"[\s*]*(?:[,;，、]\s*)?(?:\(?(?P<either>{WORDS.either})(?: {WORDS.perhaps})?|"
    rf"(?P<both>{WORDS.both}))?[\s*]*"
)
_GOING_ON, _SUPPOSING = Cue(WORDS.going_on), Cue(WORDS.supposing)
_OUT_OF = Cue(rf"[0-9] {WORDS.out_of} \Z")
_WORD = re.compile(r"[^\W\d_]{3,}")
_PLAIN_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{3,}")
_TEX = re.compile(r"\\[A-Za-z(\[]|\$[^$0-9 ][^$]*\$|\$[^$ ]+\$")
_GOES_ON = re.compile(r"(?: [^\W\d_]+){0,2}(?: \([a-z ]+\))? ?(?:=|[-+*×÷/] )")  # it is only an operand
_NAME = re.compile(r"\b[A-Z][a-z]+")
_DIGITS = re.compile(r"[0-9](?:[0-9,.]*[0-9])?")
_RESULT = re.compile(rf"=[\s$*\\]*({_DIGITS.pattern})(?![0-9,.]*[0-9]| ?[-+*/×^(]| \\[tc])")
_TAIL = 3_000  # characters
_CLOSING_SENTENCES, _CHECKING_SENTENCES = 4, 8
_SHORT_REPLY = 700  # characters
_FEW = 3  # values in a line with no words
_TERSE = 6  # words
_STEM = 5  # letters


class _Candidate(NamedTuple):
    """One mention, or several that make a list."""

    mention: Mention
    clause: Span
    is_aside: bool
    conclusions: int  # how many words such as "so" come before it


def closing_sentences(page: Page, within: Span) -> list[Span]:
    """The last ones, without those that check the answer, give marks for it, or only remark on it."""
    sentences = page.sentences(Span(max(within.start, within.end - _TAIL), within.end))
    for index in reversed(range(max(1, len(sentences) - _CHECKING_SENTENCES), len(sentences))):
        sentence = sentences[index]
        written = sentence.of(page.text)
        if _CHECK_LINE.match(written):
            sentences = sentences[:index]
            break
        if re.search("[0-9]", written) and ("=" not in written or _CONCLUDING.search(written)):
            break
    if len(sentences) > 1 and _is_a_ticked_check(page, *sentences[-2:]):
        sentences.pop()
    return [sentence for sentence in sentences if not _ASIDE.search(sentence.of(page.text))] or sentences


def _is_a_ticked_check(page: Page, before: Span, last: Span) -> bool:
    """Whether a line with a tick of its own works back to a number that was already there."""
    if not _TICK.search(last.of(page.text)) or _TICK.search(before.of(page.text)):
        return False
    results = [mention for mention in page.mentions(last) if mention.is_result]
    earlier = page.question.text + " " + page.text[page.span.start : last.start]
    return bool(results) and results[-1].text in re.findall("[0-9.]*[0-9]", earlier)


def closing_answer(page: Page, sentences: Sequence[Span]) -> Found | None:
    """What the last of the sentences are about."""
    closing = sentences[-_CLOSING_SENTENCES:]
    if worded := worded_answer(page, closing):
        return worded
    if not (found := _last_answers(page, closing)):
        return None
    if page.question.has_parts and (parts := _a_line_for_each_part(page, found)):
        return parts
    sentence, answer = next((each for each in found if not each[1].is_guess), found[0])
    if sentence != found[0][0] and not _only_repeats(page, found[0][1], found[0][0]):
        sentence, answer = found[0]
    rivals = [other.text for _, other in found[:2] if other is not answer and _is_given(page, answer.text)]
    is_last = sentence == closing[-1] or page.span.end - page.span.start < _SHORT_REPLY
    return answer._replace(
        in_prose=bool(_WORD.search(page.text, *sentence)),
        is_guess=answer.is_guess or not is_last or not _answers_plainly(page, sentence, answer),
        is_hedged=answer.is_hedged or _is_left_open(page, sentence, answer, closing[-1].end),
        rivals=(*answer.rivals, *rivals),
    )


def _last_answers(page: Page, sentences: Sequence[Span]) -> list[tuple[Span, Found]]:
    """What the sentences give, last first, as far as one that is no guess.

    It takes two where there may be two parts, or where the last only repeats the problem.
    """
    found: list[tuple[Span, Found]] = []
    for sentence in reversed(sentences):
        if answer := answer_in_sentence(page, sentence, marked=False):
            found.append((sentence, answer))
            are_enough = len(found) > 1 or not (page.question.has_parts or _is_given(page, answer.text))
            if are_enough and not all(each.is_guess for _, each in found):
                break
    return found


def _a_line_for_each_part(page: Page, found: Sequence[tuple[Span, Found]]) -> Found | None:
    """The last two sentences, if each plainly gives one value of something that the problem asks for."""
    asked = _keywords(page.question.request)
    lines = [
        (line, answer)
        for line, answer in reversed(found[:2])
        if not (answer.is_guess or answer.last_part) and asked & _keywords(line.of(page.text))
    ]
    return gathered(page, [answer for _, answer in lines], lines[0][0].start) if lines[1:] else None


def _is_left_open(page: Page, sentence: Span, answer: Found, end: int) -> bool:
    """Whether the writer only wonders about it, or says that there is more to do."""
    is_a_question = sentence.of(page.text).rstrip(" *").endswith(("?", "？")) and sentence.end == end
    goes_on = _GOING_ON.regex.search(page.text, answer.span.end, end)
    return bool(is_a_question or goes_on or DOUBT.regex.search(page.text, sentence.start, end))


def _only_repeats(page: Page, answer: Found, sentence: Span) -> bool:
    """Whether a last sentence has nothing but a number of the problem, a condition, or its own letters."""
    tree = page.question.read(answer.text)
    is_condition = isinstance(tree, Relation) and "=" not in tree.signs
    is_idle = (
        _is_given(page, answer.text) or is_condition or not is_read(tree) or _has_own_letters(page, tree)
    )
    is_alone = not _WORD.search(page.text, *sentence)
    return is_idle and not is_alone and not _CONCLUDING.search(sentence.of(page.text))


def _has_own_letters(page: Page, tree: Expr) -> bool:
    """Whether it is a name for something, or in letters that the problem does not have."""
    value = conclusion_of(tree)
    is_foreign = bool(page.question) and unknowns(value).isdisjoint(page.question.letters)
    return isinstance(value, Symbol | Applied) or (
        bool(unknowns(value)) and is_foreign and not is_list(value)
    )


def _answers_plainly(page: Page, sentence: Span, answer: Found) -> bool:
    """Terse working, or a story's, ends on its answer. An argument may end on any step, so it must say so."""
    reply, question = page.text[page.span.start : page.span.start + _SHORT_REPLY], page.question
    is_an_argument = len(_PLAIN_WORD.findall(reply)) > _TERSE and (
        question.options or _TEX.search(question.stem)
    )
    if page.span.end - page.span.start < _SHORT_REPLY and not question.has_parts and not is_an_argument:
        return True
    written = sentence.of(page.text)
    is_bare = len(written) <= len(answer.text) + 4
    is_on_topic = len(_keywords(written) & _keywords(page.question.asking)) > 1
    return (
        _is_bold(page, answer.span) or is_bare or (is_on_topic and is_closed(page.question.read(answer.text)))
    )


def answer_in_sentence(page: Page, sentence: Span, *, marked: bool) -> Found | None:
    """Its most prominent value. It is a guess if nothing makes that stand out."""
    if remark := _REMARK.regex.search(page.text, sentence.start, sentence.end + 3):
        sentence = Span(sentence.start, min(sentence.end, remark.start()))
    if not (candidates := [*_candidates(page, sentence)]):
        return None
    main = [each.mention for each in candidates if not each.is_aside and _is_put_forward(page, each.mention)]
    parts = [each.mention for each in candidates if not each.is_aside] if marked else main
    if page.question.has_parts and len(parts) > 1:
        return gathered(page, [Found(each.text, each.span, marked) for each in parts], sentence.start)
    result = max((each.span.start for each in main if each.is_result), default=0)
    # "Answer: 3 hours take it 180 km" opens on a number of the problem.
    leads = marked and (
        _is_new(page, candidates[0].mention) or not any(_was_worked_out(page, each) for each in main)
    )
    best = candidates[0]
    if len(candidates) > 1:
        best = max(candidates, key=lambda each: _prominence(page, each, sentence, result, leads))
    mention = best.mention
    others = (each.mention for each in candidates if each is not best)
    rivals = tuple(other.text for other in others if not is_denied(page, other.outer))
    is_alone = not _WORD.search(page.text, *sentence)
    is_plain = (
        (mention in main or is_alone) and is_read(mention.tree) and not _has_own_letters(page, mention.tree)
    )
    text = qualified(page, mention.text, mention.outer, is_announced=marked)
    for compound in compounds_round(page, mention, sentence) if text == mention.text else ():
        text, rival = (compound.text, text) if compound.is_meant else (text, compound.text)
        rivals = (*rivals, rival)
    if marked:  # "the answer is the number of ways to split the 5 cards" announces no value
        is_plain = (
            _opens(page, sentence, mention)
            or _is_bold(page, mention.outer)
            or (is_plain and not mention.in_words)
        )
    is_supposed = best.is_aside and len(candidates) == 1 and _SUPPOSING.match(sentence.of(page.text))
    is_one_of_many = is_alone and len(candidates) > _FEW and not mention.is_result
    is_hedged = bool(is_supposed or is_one_of_many)
    return Found(text, mention.span, marked, is_guess=not is_plain, is_hedged=is_hedged, rivals=rivals)


def _opens(page: Page, sentence: Span, mention: Mention) -> bool:
    return not re.search(r"\w", page.text[sentence.start : mention.outer.start])


def _is_put_forward(page: Page, mention: Mention) -> bool:
    """Whether it is more than a number of the problem, said again in passing."""
    if mention.in_words and mention.tree == number(1):
        return _is_stated(page, mention)  # "one" is mostly no number
    return (
        mention.is_result
        or _is_new(page, mention)
        or _is_stated(page, mention)
        or _was_worked_out(page, mention)
    )


def _was_worked_out(page: Page, mention: Mention) -> bool:
    """Whether it is the result of the last equation before it."""
    results = _RESULT.findall(page.text, max(0, mention.span.start - _SHORT_REPLY), mention.span.start)
    return bool(results) and results[-1] in _DIGITS.findall(mention.text)


def _prominence(
    page: Page, candidate: _Candidate, sentence: Span, result: int, leads: bool
) -> tuple[int, ...]:
    """The signs that a value is the answer, the strongest first. The last result starts at `result`."""
    mention = candidate.mention
    is_value = is_closed(conclusion_of(mention.tree)) or is_list(mention.tree)
    return (
        not is_denied(page, mention.outer),
        leads and _opens(page, sentence, mention) and mention.span.start >= result,
        not _GOES_ON.match(page.text, mention.outer.end, sentence.end),
        not mention.in_words,
        _is_bold(page, mention.outer) or _is_bold(page, mention.span),
        not candidate.is_aside,
        is_read(mention.tree) and not _has_own_letters(page, mention.tree),
        _is_put_forward(page, mention),
        candidate.conclusions,
        _names_the_subject(page, candidate),
        mention.span.start >= result,
        mention.is_result or _is_stated(page, mention) or _was_worked_out(page, mention),
        is_value,
        _is_new(page, mention),
        mention.span.start,
    )


def _is_bold(page: Page, span: Span) -> bool:
    return (
        page.text.endswith(("**", "**\\", "**$", "**\\$"), 0, span.start)
        or "mathbf" in span.of(page.text)[:8]
    )


def _names_the_subject(page: Page, candidate: _Candidate) -> int:
    """How well its clause fits the question, by a name, by the thing counted, or by what is to be found."""
    question, mention = page.question, candidate.mention
    before = page.text[candidate.clause.start : mention.outer.start]
    after = page.text[mention.outer.end : candidate.clause.end]
    names = {*_NAME.findall(question.asking, 1)} & {*_NAME.findall(before)}
    is_counted = not _keywords(" ".join(after.split()[:2])).isdisjoint(_keywords(question.counted))
    is_named = _is_stated(page, mention) and not _keywords(before).isdisjoint(_keywords(question.wanted))
    return bool(names) + is_counted + (is_named and not mention.is_result and is_closed(mention.tree))


def _keywords(text: str) -> set[str]:
    return {
        word.removesuffix("s")[:_STEM]
        for word in _WORD.findall(text.lower())
        if word not in English.function_words
    }


def _is_stated(page: Page, mention: Mention) -> bool:
    return bool(_STATED.search(page.text[max(0, mention.outer.start - 30) : mention.outer.start]))


def _is_new(page: Page, mention: Mention) -> bool:
    return not _is_given_tree(page, mention.tree)


def _is_given(page: Page, text: str) -> bool:
    return _is_given_tree(page, page.question.read(text))


def _is_given_tree(page: Page, tree: Expr) -> bool:
    amount = without_unit(tree)[0]
    if isinstance(amount, Number):
        return amount.value in page.question.numbers
    if is_list(tree) and not isinstance(tree, Call):
        return all(_is_given_tree(page, item) for item in getattr(tree, "items", ()))
    return tree in page.question.formulas


def _candidates(page: Page, sentence: Span) -> Iterator[_Candidate]:
    mentions = _joined(page, page.mentions(sentence))
    start, is_aside, conclusions = sentence.start, False, 0
    edges = [sentence.start, *(edge for mention in mentions for edge in mention.outer), sentence.end]
    gaps = [[*_CLAUSE.regex.finditer(page.text, a, b)] for a, b in zip(edges[::2], edges[1::2], strict=True)]
    for index, mention in enumerate(mentions):
        for cut in gaps[index]:
            start, is_aside = cut.end(), bool(cut["subordinate"] or (is_aside and cut["both"]))
            conclusions += bool(cut["concluding"])
        end = next((cut.start() for gap in gaps[index + 1 :] for cut in gap), sentence.end)
        # In "the remainder when n is divided by 5 is 2", the main clause goes on after the other.
        resumes = is_aside and _ends_on(page, sentence, mention) and _is_stated(page, mention)
        is_first = not any(_is_stated(page, each) or each.is_result for each in mentions[:index])
        yield _Candidate(mention, Span(start, end), is_aside and not (resumes and is_first), conclusions)


def _ends_on(page: Page, sentence: Span, mention: Mention) -> bool:
    return not _WORD.search(page.text, mention.outer.end, sentence.end)


def _joined(page: Page, mentions: Sequence[Mention]) -> list[Mention]:
    """With neighbours made one where they are a list, a hedge, or an amount in two units."""
    runs = [[mention] for mention in mentions[:1]]
    for left, right in pairwise(mentions):
        gap = page.text[left.outer.end : right.outer.start]
        gap = re.sub(
            rf"^(?: [a-z]+(?<! or)(?<! and)| ?[\u4e00-\u9fff]{{1,2}}?)(?= ?{WORDS.either})", "", gap
        )  # 5 cats or 6
        if _JOINT.regex.fullmatch(gap) and _are_alike(left, right) and not _is_a_whole(page, left):
            runs[-1].append(right)
        else:
            runs.append([right])
    return [each for run in runs for each in (_as_one(page, run) if run[1:] else run)]


def _is_a_whole(page: Page, mention: Mention) -> bool:
    """As the 60 of "45 of the 60, or 75%" is."""
    return _OUT_OF.search(page.text[max(0, mention.outer.start - 24) : mention.outer.start]) is not None


def _are_alike(left: Mention, right: Mention) -> bool:
    """Both plain values, or both values of a letter. One calculation and the next are no list."""
    shapes = [
        isinstance(m.whole, Relation) and (isinstance(m.whole.sides[0], Symbol) or m.tree is m.whole)
        for m in (left, right)
    ]
    return not right.is_result or all(shapes)


def _as_one(page: Page, run: Sequence[Mention]) -> Sequence[Mention]:
    gaps = "".join(page.text[left.outer.end : right.outer.start] for left, right in pairwise(run))
    is_either = bool(re.search(WORDS.either, gaps))
    texts = [_named(page, mention) for mention in run]
    text = (" or " if is_either else ", ").join(texts)
    tree = page.question.read(text)
    is_one_amount = not is_list(tree) and rational_of(tree) is not None
    are_named = all(isinstance(mention.whole, Relation) for mention in run)
    is_a_list = len(run) > 2 or (
        bool(re.search(WORDS.both, gaps)) and not any(unknowns(m.whole) for m in run)
    )
    is_wanted = page.question.has_several_values and (are_named or not any(unknowns(m.whole) for m in run))
    is_listed = bool(gaps.strip()) and (is_a_list or is_wanted) and not page.question.has_parts
    if not is_read(tree) or not (is_either or is_one_amount or is_listed):
        return run
    span, outer = Span(run[0].span.start, run[-1].span.end), Span(run[0].outer.start, run[-1].outer.end)
    return [Mention(" ".join(texts) if is_one_amount else text, span, outer, tree, tree, run[-1].is_result)]


def _named(page: Page, mention: Mention) -> str:
    """With the `x =` that a lone rational value leaves off."""
    match mention.whole:
        case Relation((Symbol(name), *_)) if not isinstance(mention.tree, Relation) and len(name) == 1:
            return f"{name} = {mention.text}"
    return mention.text
