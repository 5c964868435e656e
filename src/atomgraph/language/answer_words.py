"""The meanings that the finder and the comparison of final answers look for."""

from collections.abc import Iterable
from typing import NamedTuple

_LETTER = "[A-Za-zÀ-ÖØ-öø-ÿА-яЁё]"
WORD_EDGE = f"(?!(?<={_LETTER}){_LETTER})"  # unlike \b, it holds between any two Chinese characters


class AnswerWords(NamedTuple):
    """Each is a regular expression for raw text. It matches whole words in any case, and may be left out.

    A reply often mixes languages, so the words of all languages are looked for at once. A word that means
    something else in another language needs its context in the pattern.
    """

    # How a reply gives its answer. Each mark starts with a letter, and ends where the answer starts.
    marks: tuple[str, ...] = ()
    concluding: str = ""  # so, therefore
    leading_to: str = ""  # which gives: it concludes inside a sentence
    loosely: str = ""  # give or take: after an answer, it leaves room for others
    contrast: str = ""  # but
    stating: str = ""  # is, gives: the value follows
    choosing: str = ""  # option, I pick: the letter of a choice follows
    part: str = ""  # before the label of a part
    naming_a_box: str = ""  # put it in: an empty box that follows is only spoken of

    # What is no part of the answer.
    checking: str = ""  # opens a line that checks it
    aside: str = ""  # makes its sentence a remark
    subordinate: str = ""  # because, when: opens a clause that is not the main one
    giving_a_reason: str = ""  # since, reject: opens a remark in brackets after a value
    credit: str = ""  # marks, points
    precision: str = ""  # after a number: decimal places
    label: str = ""  # step, case: the number that follows is a name
    is_right: str = ""  # after the letter of a choice
    appraisal: str = ""  # the answer is correct
    next_turn: str = ""  # Question, Human: opens a line that runs on after the reply
    trying: str = ""  # before a value that is only tried
    rejecting: str = ""  # before a root that is thrown out
    rejected: str = ""  # after one

    # What takes an answer back, or weakens it.
    retraction: str = ""
    second_thought: str = ""
    thinking_aloud: str = ""  # opens a text that is all thinking
    self_talk: str = ""  # opens a sentence that the writer says to itself
    standing_by: str = ""
    doubt: str = ""
    perhaps: str = ""
    restating: str = ""  # it is, I get: a value that follows is offered as the answer
    disbelief: str = ""  # I don't think: it comes before a mark
    supposing: str = ""  # opens a sentence
    going_on: str = ""  # next we must: the work is not finished
    otherwise: str = ""  # between two answers, each for its own reading of the problem

    # Words that are part of an answer. Those before a value:
    negation: str = ""
    above: str = ""
    below: str = ""
    at_least: str = ""
    at_most: str = ""
    plus_or_minus: str = ""
    minus: str = ""
    made_from: str = ""  # half of, twice: the answer is another value
    square_root: str = ""
    about: str = ""  # and others that leave the value as it is
    # Those after it:
    negation_after: str = ""
    or_more: str = ""
    or_less: str = ""
    worked_on: str = ""  # plus, factorial: the answer is another value
    point: str = ""  # between digits in words
    squared: str = ""
    recurring: str = ""
    operation: str = ""  # squared, over: no unit, as it changes the value
    below_zero: str = ""
    a_fall: str = ""  # decrease, loss: the value may be meant as negative
    reached_at: str = ""  # the greatest value is 4, at x = 2
    for_every: str = ""  # opens what the answer holds for
    # Those between two values:
    both: str = ""
    either: str = ""
    remainder: str = ""
    out_of: str = ""
    between: str = ""  # or from: before the two ends of a range
    by: str = ""  # of dimensions
    past_the_hour: str = ""
    to: str = ""  # of a ratio, or before the hour
    # Those that are values:
    half: str = ""
    quarter: str = ""
    yes: str = ""
    no: str = ""
    no_solution: str = ""
    all_reals: str = ""
    positive_reals: str = ""
    a_constant: str = ""
    undefined: str = ""
    infinity: str = ""
    weekday: str = ""
    integers: str = ""
    naturals: str = ""
    reals: str = ""
    congruent: str = ""  # before "2 mod 4"
    placeholder: str = ""  # stands where an answer is missing

    # What a problem asks for.
    asking: str = ""
    instructing: str = ""  # opens a sentence that only says how to answer
    several_values: str = ""
    may_be_several: str = ""
    one_value: str = ""  # the sum of, the least: it overrides `several_values`
    one_amount: str = ""  # how many
    a_share: str = ""  # probability, fraction
    a_ratio: str = ""
    a_time: str = ""
    a_size: str = ""  # how deep: the answer has no sign
    for_each: str = ""
    several_things: str = ""  # the centre and the radius
    in_order: str = ""
    a_base: str = ""
    yes_or_no: str = ""  # opens such a question
    who: str = ""
    extreme: str = ""  # the least, is needed: a bound answers it
    to_solve: str = ""
    to_work_out: str = ""
    to_pick_or_count: str = ""  # it overrides `to_work_out`
    an_equation: str = ""
    an_antiderivative: str = ""
    the_general_one: str = ""
    in_unit: str = ""  # before the unit that is asked for
    percent: str = ""
    positive_letters: str = ""
    signed_letters: str = ""
    imaginary: str = ""

    # The form that it asks for.
    roughly: str = ""
    exactly: str = ""
    places: str = ""  # after their number
    significant: str = ""  # after their number
    nearest: str = ""  # before one of the steps that a language lists as `rounding_steps`
    factored: str = ""
    prime_factors: str = ""
    expanded: str = ""
    simplified: str = ""
    lowest_terms: str = ""
    rationalised: str = ""
    completed_square: str = ""
    scientific: str = ""
    as_decimal: str = ""
    as_fraction: str = ""
    as_mixed_number: str = ""
    as_percent: str = ""
    single_power: str = ""
    single_logarithm: str = ""
    slope_intercept: str = ""
    rectangular: str = ""  # a + bi


def in_any_language(languages: Iterable[AnswerWords]) -> AnswerWords:
    """Each meaning as one pattern, which can stand as it is inside a larger one."""
    marks, *meanings = zip(*languages, strict=True)
    patterns = (f"(?:{WORD_EDGE}(?i:{'|'.join(filter(None, each))}){WORD_EDGE})" for each in meanings)
    return AnswerWords(tuple(mark for each in marks for mark in each), *patterns)
