"""An answer that is a word or the letter of an option, where no mark points to it."""

import re
from collections.abc import Iterator, Sequence

from atomgraph.language.answer_words import WORD_EDGE
from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.page import Page
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

_OPEN = r"(?:[\s$*:_]|\\[a-z]{4,6}\{)*+"
_CHOSEN = Cue(
    rf"(?:{WORDS.choosing}|{WORDS.stating}(?={_OPEN}(?:\(|[A-J]\W*(?:[,.]|\Z)))){_OPEN}(?:\((?P<bracketed>[A-Ja-j])\)|"
    rf"(?P<plain>[A-J]){WORD_EDGE}(?!'| [a-z]+'s))",
    rf"(?<![\w)])(?P<praised>[A-J])(?=[)*$]* {WORDS.is_right})",
    r"(?:^|(?<=\*\*)|(?<=\n))\(?(?P<leading>[A-J])(?:\)|[.:](?= )|(?=\*\*|\.?\Z))",
    r"(?<![\w)])\((?P<alone>[A-J])\)|^(?P<small>[a-j])\)?\.?\Z",
)
_RULED_OUT = Cue(rf"[\s$*}})]*(?:{WORDS.negation_after}|{WORDS.rejected}|is {WORDS.negation}|is {WORDS.no})")
_NEGATED = Cue(
    rf"(?:{WORDS.negation}|\bthan|\bnor|\bneither|\beliminat\w+|\brules? out)(?: an?| the)?"
    rf"(?: {WORDS.choosing})?[\s*(]*\Z"
)
_YES_OR_NO = Cue(
    rf"(?:^|(?<=[,:*] )|(?<=[,:*])|(?<=so )|(?<=is ))(?:{WORDS.yes}|{WORDS.no})(?=[,.:;!*]| -|\Z)"
)
_IS_ASKED = Cue(rf"(?:^|, ){WORDS.yes_or_no}")
_NO_VALUE = Cue(WORDS.no_solution, WORDS.undefined, WORDS.all_reals, rf"(?<=is ){WORDS.infinity}")
_WEEKDAY = Cue(WORDS.weekday)
_WORD = re.compile(r"[^\W\d_]+")


def stem(word: str) -> str:
    ending = next((ending for ending in English.word_endings if word.endswith(ending)), "")
    return word.removesuffix(ending) if len(word) - len(ending) > 2 else word


def worded_answer(page: Page, sentences: Sequence[Span], *, marked: bool = False) -> Found | None:
    """From the last sentence that has one."""
    question = page.question
    for sentence in reversed(sentences):
        if letters := [*_letters(page, sentence)] if question.options or marked else []:
            names = [*dict.fromkeys(letter.of(page.text).upper() for letter in letters)]
            is_listed = len(names) > 1 and re.search(
                f"{WORDS.either}|{WORDS.both}", page.text[letters[0].end : letters[-1].start]
            )
            return Found(", ".join(names) if is_listed else names[0], letters[0], marked)
        if word := _word(page, sentence, is_last=sentence == sentences[-1]):
            return Found(word.of(page.text), word, marked, is_guess=not marked and sentence != sentences[-1])
    return _restated(page, sentences[-1]) if sentences else None


def _asks_yes_or_no(question: PosedQuestion) -> bool:
    return bool(_IS_ASKED.search(question.asking)) and not question.asks(WORDS.one_amount)


def _restated(page: Page, sentence: Span) -> Found | None:
    """Yes or no, from a sentence that ends as the question does: "Is 91 prime?", "So 91 is not prime"."""
    question, written = page.question, sentence.of(page.text).rstrip(" .!*")
    if not _asks_yes_or_no(question) or question.has_parts or question.alternatives:
        return None
    asked = _WORD.findall(question.asking)[-1]
    clause = re.split(rf"[,;]|{WORDS.concluding}", written)[-1]
    verb = _WORD.findall(question.asking.lower())[0]
    if len(asked) < 3 or not re.search(rf" (?:{asked}|(?:it|they) {verb}(?: not|n't)?)$", clause):
        return None
    is_denied = re.search(f"{WORDS.negation}|{WORDS.no}", clause)
    return Found("no" if is_denied else "yes", Span(sentence.start, sentence.start + len(written)))


def _letters(page: Page, sentence: Span) -> Iterator[Span]:
    written = sentence.of(page.text)
    mentioned = [*_CHOSEN.regex.finditer(written)]
    is_contrasted = mentioned[1:] and re.search(
        WORDS.contrast, written[mentioned[0].end() : mentioned[1].start()]
    )
    for chosen in (
        mentioned[1:] if is_contrasted and mentioned[0].lastgroup in ("leading", "alone") else mentioned
    ):
        start, end = chosen.span(chosen.lastgroup or 0)
        is_offered = not page.question.options or written[start].upper() in page.question.options
        if is_offered and not _NEGATED.search(written[:start][-40:]) and not _RULED_OUT.match(written[end:]):
            yield Span(sentence.start + start, sentence.start + end)


def _word(page: Page, sentence: Span, is_last: bool) -> Span | None:
    question, written = page.question, sentence.of(page.text)
    found: list[re.Match[str]] = []
    if question.alternatives and not question.asks(WORDS.one_amount):
        stems = {*map(stem, question.alternatives)}
        found = [word for word in _WORD.finditer(written) if stem(word[0].lower()) in stems]
    elif _asks_yes_or_no(question) and not question.has_parts:
        found = [*_YES_OR_NO.regex.finditer(written)][:1]
    elif _WEEKDAY.search(question.stem) and "day" in question.asking and not question.asks(WORDS.one_value):
        days = [*_WEEKDAY.regex.finditer(written)]
        found = [day for day in days if day[0].lower() not in question.words][-1:] or days[-1:]
    if not found and is_last and not _asks_yes_or_no(question):
        found = [v for v in _NO_VALUE.regex.finditer(written) if not re.search(r"\w", written[v.end() :])]
    kept = [word for word in found if not _NEGATED.search(written[: word.start()][-40:])]
    if not kept:
        return None
    is_listed = len({stem(word[0].lower()) for word in kept}) > 1 and re.search(
        WORDS.either, written[kept[0].end() : kept[-1].start()]
    )
    clauses = [
        word
        for word in kept
        if not re.search(rf"[;,] (?:{WORDS.concluding}|{WORDS.contrast})|;", written[word.end() :])
    ] or kept
    first, last = (kept[0], kept[-1]) if is_listed else (clauses[0], clauses[0])
    return Span(sentence.start + first.start(), sentence.start + last.end())
