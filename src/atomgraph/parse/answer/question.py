"""What a problem says about its answer: how many values, in what unit and form, and what its letters are."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.maths.tree import Applied, Expr, Number, Relation, Symbol, has_call, is_read, unknowns, walk
from atomgraph.maths.units import Unit, read_unit
from atomgraph.parse.answer.math_runs import find_math_runs
from atomgraph.parse.answer.measures import StatedUnit, measure_after, read_measure
from atomgraph.parse.answer.part_labels import after_each, labelled_options, labelled_parts, part_name
from atomgraph.parse.answer.spelled import in_digits
from atomgraph.parse.answer.stated import MAX_ANSWER, THE_ANSWER, read_stated
from atomgraph.parse.answer.words import WORDS
from atomgraph.parse.text.characters import VisibleText
from atomgraph.parse.text.conventions import uses_decimal_comma
from atomgraph.parse.text.instructions import without_instructions
from atomgraph.parse.text.tex import find_regions
from atomgraph.span import Span

_MAX_READ = 4_000  # characters at the end of a problem
_MAX_FORMULAS = 40
_DRAWING = re.compile(r"\[asy\].*?(?:\[/asy\]|\Z)", re.DOTALL)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z(¿])|(?<=[。？])|\n")
_BETWEEN_OPTIONS = re.compile(r"\\q?quad|&(?!.*\\end\{.?matrix)|\\\\ *(?=\n|$)|\n.*", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]{2,}")
_NUMBER = re.compile(r"(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9}|[0-9]{1,40})(?:\.[0-9]{1,40})?")
_ONE_NUMBER = re.compile(r"[^0-9]*[0-9]+(?:\.[0-9]{3})*(?:,[0-9]+)?[^0-9]*")
_LAST_LETTERS = re.compile(r"(?<=[0-9}]) ?(?=([A-Za-z]{1,2})(?:\^\{?[23]\}?|[²³])?$)")
_REACHED_AT = Cue(rf",? ?(?:\\text\{{ ?)?{WORDS.reached_at}(?: ?\}})? ?(?=\(?[a-z] ?=)")
_ASKING, _INSTRUCTING = Cue(WORDS.asking, "[?？]"), Cue(WORDS.instructing)
_COUNTED = Cue(rf"{WORDS.one_amount}(?P<words>(?: [^\W\d_]+){{1,2}})")
_WANTED = Cue(rf"{WORDS.asking}(?P<words>(?: [^\W\d_]+){{1,5}})")
_IN_UNIT = Cue(
    rf"{WORDS.in_unit} \$?(?:\\(?:text|mathrm)\{{ ?)?(?P<words>[^\s\d.,?$][^.,?$(){{}}\n]{{0,40}})"
)
_PLACES = Cue(rf"(?P<count>[0-9]{{1,2}})\$? ?(?:(?P<places>{WORDS.places})|{WORDS.significant})")
_NEAREST = Cue(rf"{WORDS.nearest} (?P<step>[\w.-]*\w)")
_ALTERNATIVES = Cue(
    rf"(?P<listed>(?:[^\W\d_]+, ){{0,8}}[^\W\d_]+),? {WORDS.either} (?:an? )?(?P<last>[^\W\d_]+)"
)
_NAME = re.compile(r"\b[A-Z][a-z]+\b")


@lru_cache(maxsize=256)
def _cue(pattern: str) -> Cue:
    return Cue(pattern)


class AskedPrecision(NamedTuple):
    """How a problem asks for its answer to be rounded. Places count to the right of the point."""

    digits: int
    is_significant: bool = False


class PosedQuestion:
    """Each fact is worked out when it is first needed, and most answers need none. No text is no problem."""

    def __init__(self, problem: str) -> None:
        self._problem = problem
        self._searched: dict[tuple[str, str], bool] = {}

    def __bool__(self) -> bool:
        return bool(self._problem.strip())

    @cached_property
    def text(self) -> str:
        """Without drawings, or a prompt's instructions on where to put the answer."""
        text = without_instructions(_DRAWING.sub("", self._problem[-_MAX_READ:]))
        return text if text.isascii() else VisibleText(text).text

    @cached_property
    def stem(self) -> str:
        """Without its options."""
        return self.text[: self._option_labels[0].start()] if self._option_labels else self.text

    @cached_property
    def asking(self) -> str:
        """The last sentence that asks for something."""
        sentences = [sentence for sentence in _SENTENCE_END.split(self.stem) if sentence.strip()]
        asking = (s for s in reversed(sentences) if _ASKING.search(s) and not _INSTRUCTING.search(s))
        return next(asking, sentences[-1] if sentences else "").strip()

    @cached_property
    def request(self) -> str:
        """From that sentence on, so with any instruction that follows it."""
        return self.stem[self.stem.rfind(self.asking) :]

    @cached_property
    def counted(self) -> str:
        """The few words after "how many"."""
        found = _COUNTED.search(self.asking)
        return found["words"] if found else ""

    @cached_property
    def wanted(self) -> str:
        """The few words after "find the"."""
        found = _WANTED.search(self.asking)
        return found["words"] if found else ""

    def says(self, words: str) -> bool:
        """Whether the words of one meaning are anywhere in it."""
        return self._has(words, self.stem)

    def asks(self, words: str) -> bool:
        """Whether they are in the sentence that asks."""
        return self._has(words, self.asking)

    def requests(self, words: str) -> bool:
        """Whether they are in that sentence, or after it."""
        return self._has(words, self.request)

    def _has(self, words: str, part: str) -> bool:
        if (words, part) not in self._searched:
            self._searched[words, part] = bool(_cue(words).search(part))
        return self._searched[words, part]

    def read(self, answer: str) -> Expr:
        """An answer as this problem means it: with its decimal comma, its letters, and the bound it seeks."""
        tree = read_stated(self._respelled(answer) if self and not answer.isdigit() else answer)
        match tree:
            case Relation((subject, value), ("≥" | "≤",)) if subject == THE_ANSWER and self.says(
                WORDS.extreme
            ):
                return value
        return tree

    def _respelled(self, answer: str) -> str:
        if len(answer) > MAX_ANSWER:
            return answer
        has_mark = "," in answer or "." in answer
        if has_mark and _ONE_NUMBER.fullmatch(answer) and self._has_a_decimal_comma(answer):
            return answer.replace(".", "").replace("{,}", ",").replace(",", ".")
        if (bare := answer.removeprefix("\\text{").rstrip("}")) in ("T", "F") and self.says(WORDS.yes):
            return "yes" if bare == "T" else "no"
        if "j" in answer and (self.says(WORDS.imaginary) or "j^2" in self.text):
            answer = re.sub(r"(?<![A-Za-z\\])j(?![A-Za-z])", "i", answer)
        if (
            (last := _LAST_LETTERS.search(answer))
            and self._has_letters(last[1])
            and has_call(read_stated(answer), "unit")
        ):
            return f"{answer[: last.start()]}*{answer[last.end() :]}"  # the m of 2m is no metre
        if "=" in answer and (place := _REACHED_AT.search(answer)) and place.start():
            return answer[: place.start()] + (f", {answer[place.end() :]}" if self.has_parts else "")
        return answer

    def _has_a_decimal_comma(self, answer: str) -> bool:
        """A dollar sign in front goes with the English way of writing numbers."""
        is_one_amount = (
            re.fullmatch("[0-9]+,[0-9]{2}", answer) and self.asks(WORDS.one_amount) and not self.has_parts
        )
        return bool(is_one_amount) or ("$" not in answer[:2] and uses_decimal_comma(answer, self.text))

    def _has_letters(self, letters: str) -> bool:
        return all(
            re.search(rf"(?:[$(=+-] ?|[a-z]{{2}} (?<!\bin )(?<!\bto )){letter}\b(?![/²'])", self.stem)
            or re.search(rf"[0-9]{letter} ?[-+=]|\b{letter} ?[-+=]", self.stem)
            for letter in letters
        )

    # What it holds.

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(self.stem.lower()))

    @cached_property
    def numbers(self) -> frozenset[Fraction]:
        """Their sizes, whether they are in digits or in words."""
        return frozenset(Fraction(n.replace(",", "")) for n in _NUMBER.findall(in_digits(self.stem)))

    @cached_property
    def formulas(self) -> tuple[Expr, ...]:
        """Those that can be read, and are more than a number."""
        stem = self.stem
        found = [*find_math_runs(stem, Span(0, len(stem)), [*find_regions(stem)])][-_MAX_FORMULAS:]
        trees = (read_stated(formula.inner.of(stem)) for formula in found)
        return tuple(tree for tree in trees if is_read(tree) and not isinstance(tree, Number))

    @cached_property
    def letters(self) -> frozenset[Expr]:
        lone = map(Symbol, re.findall(r"(?<![\w\\'’])(?!A [a-z]|a [a-z]|I )[A-Za-z](?![\w'’])", self.stem))
        in_formulas = (
            part for tree in self.formulas for part in walk(tree) if isinstance(part, Symbol | Applied)
        )
        return frozenset({*lone, *in_formulas})

    @cached_property
    def equations(self) -> list[Relation]:
        parts = (part for tree in self.formulas for part in walk(tree))
        return [part for part in parts if isinstance(part, Relation) and unknowns(part)]

    @cached_property
    def units(self) -> frozenset[Unit]:
        """Those that its own numbers have."""
        written = [measure_after(self.stem, number.end())[0] for number in _NUMBER.finditer(self.stem)]
        written += re.findall(r"(?:\\\$|[€£₹]|\$(?=[0-9.,]+ [a-z]))", self.stem)[:1]
        return frozenset(filter(None, (read_measure(words.lstrip("\\")).head for words in written)))

    # Options and parts.

    @cached_property
    def _option_labels(self) -> list[re.Match[str]]:
        labels = labelled_options(self.text)
        if not labels or (len(labels) < 3 and not labels[0][0].endswith((")", "}"))):
            return []  # "... at A. Then ... at B. Find"
        texts = after_each(labels)
        if labels[0]["name"].isupper():
            return [] if any(_ASKING.match(text) or "?" in text for text in texts) else labels
        is_asked_first = self.text[: labels[0].start()].rstrip().endswith("?")
        has_orders = any(_ASKING.search(text) for text in texts)
        return labels if len(labels) > 2 and is_asked_first and not has_orders else []

    @cached_property
    def options(self) -> dict[str, Expr]:
        """Of a multiple-choice problem, by their capital letters."""
        labels = self._option_labels
        texts = after_each(labels) if labels else []
        return {
            label["name"].upper(): read_stated(_BETWEEN_OPTIONS.sub("", text).strip(" ,;"))
            for label, text in zip(labels, texts, strict=True)
        }

    @cached_property
    def part_labels(self) -> list[re.Match[str]]:
        """Those of its parts, if each asks for something. Numbered conditions are no parts."""
        labels = labelled_parts(self.stem)
        if not labels:
            return []
        texts, before = after_each(labels), self.stem[: labels[0].start()]
        is_asked_after = len(_SENTENCE_END.split(texts[-1].strip())) > 1 and not _ASKING.search(texts[0])
        is_asked = _ASKING.search(_SENTENCE_END.split(before.strip())[-1]) or _ASKING.search(texts[0])
        return labels if is_asked and not is_asked_after else []

    def of_part(self, name: str) -> "PosedQuestion":
        """The same problem, with only that part."""
        labels = self.part_labels
        texts = dict(zip(map(part_name, labels), after_each(labels), strict=True))
        return PosedQuestion(self.stem[: labels[0].start()] + re.sub(rf"\s{WORDS.both}$", "", texts[name]))

    @cached_property
    def has_parts(self) -> bool:
        """Whether it asks for several different things, whose order then counts."""
        asks_twice = self.asking.endswith("?") and self.stem[: -len(self.request)].rstrip().endswith("?")
        return bool(self.part_labels) or asks_twice or self.asks(WORDS.several_things)

    @cached_property
    def has_several_values(self) -> bool:
        """Whether it asks for all the values of one thing, as for the roots of an equation."""
        return self.asks(WORDS.several_values) and not self.asks(WORDS.one_value)

    @cached_property
    def alternatives(self) -> frozenset[str]:
        """The words that it offers as answers: those joined by "or", or its names if it asks who."""
        offered = _ALTERNATIVES.search(self.asking)
        words = [*offered["listed"].split(", "), offered["last"]] if offered else []
        if not words and _cue(WORDS.who).match(self.asking):
            words = [name for name in _NAME.findall(self.stem) if not _ASKING.match(name)]
        return frozenset(word.lower() for word in words) - English.function_words

    # Units and rounding.

    @cached_property
    def asked_measures(self) -> tuple[StatedUnit, ...]:
        """The units in which it asks for the answer."""
        return tuple(measure for measure in self._named_measures() if measure.unit)

    def _named_measures(self) -> Iterator[StatedUnit]:
        position = 0
        while named := _IN_UNIT.regex.search(self.request, position):
            position, measure = named.start("words"), read_measure(named["words"])
            is_a_letter = len(measure.words) == 1 and named["words"].strip() != measure.words
            if not is_a_letter and not (len(measure.words) == 1 and Symbol(measure.words) in self._variables):
                yield measure

    @property
    def _variables(self) -> set[Expr]:
        return {letter for tree in self.formulas for letter in unknowns(tree)}

    @cached_property
    def precision(self) -> AskedPrecision | None:
        request = in_digits(self.request)
        if counted := _PLACES.search(request):
            return AskedPrecision(int(counted["count"]), is_significant=not counted["places"])
        if not (nearest := _NEAREST.search(self.request)):
            return None
        step = nearest["step"].lower()
        if re.fullmatch(r"0\.0{0,9}1|10{0,9}", step):
            return AskedPrecision(len(step) - 2 if "." in step else 1 - len(step))
        places = English.rounding_steps.get(step, 0 if read_unit(step) else None)
        return None if places is None else AskedPrecision(places)


_recent = lru_cache(maxsize=64)(PosedQuestion)  # samples of one problem tend to come together


def question_of(problem: str) -> PosedQuestion:
    return _recent(problem[-_MAX_READ:])
