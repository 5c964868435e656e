"""The one list of guards, for prose and symbols alike."""

from collections.abc import Callable

from atomgraph.checks.guards import (
    estimates,
    hidden_conditions,
    loose_equals,
    markup,
    mixed_units,
    other_meanings,
    partial_sides,
    shorthand,
    speaker,
    systems,
)
from atomgraph.checks.links import Link
from atomgraph.checks.rulings import Topic
from atomgraph.checks.sides import is_an_alternative, reuses_a_name

Guard = Callable[[Link], bool]

_ANY = ~Topic.RESULT

# Each with the topics that it bears on. The first that applies is the one that is named.
GUARDS: dict[Guard, Topic] = {
    speaker.is_tried_or_withdrawn: _ANY,
    other_meanings.mistakes_a_constant: _ANY,
    other_meanings.uses_own_sign: _ANY,
    other_meanings.takes_a_value_as_given: _ANY,
    estimates.applies_an_approximate_method: _ANY,
    other_meanings.has_uncertainties: _ANY,
    partial_sides.is_one_of_a_list: _ANY,
    other_meanings.has_log_to_a_named_base: _ANY,
    shorthand.drops_brackets: _ANY,
    shorthand.counts_arrangements: _ANY,
    shorthand.works_on_its_digits: _ANY,
    shorthand.tells_the_hour: _ANY,
    shorthand.spans_a_shift: _ANY,
    shorthand.turns_the_calendar: Topic.NUMBERS,
    shorthand.composes_cycles: _ANY,
    other_meanings.is_legendre_symbol: Topic.NUMBERS,
    loose_equals.runs_on: Topic.NUMBERS,
    loose_equals.works_on_first_terms: Topic.NUMBERS,
    shorthand.divides_the_whole_sum: Topic.NUMBERS,
    shorthand.counts_round_a_circle: Topic.NUMBERS,
    shorthand.gives_only_the_remainder: Topic.NUMBERS,
    other_meanings.applies_pi: Topic.NUMBERS,
    other_meanings.gives_an_order: Topic.NUMBERS,
    loose_equals.leaves_a_step_to_the_words: Topic.NUMBERS,
    shorthand.carries_a_digit: Topic.NUMBERS,
    partial_sides.is_clipped: Topic.NUMBERS,
    other_meanings.names_a_size: Topic.NUMBERS,
    partial_sides.follows_a_heading: Topic.NUMBERS,
    partial_sides.works_on_the_line_above: Topic.NUMBERS,
    speaker.is_two_numerals: Topic.NUMBERS,
    loose_equals.pairs_things_off: Topic.NUMBERS,
    loose_equals.totals_what_things_have: Topic.NUMBERS,
    estimates.is_an_estimate: Topic.NUMBERS,
    loose_equals.counts_up_to_it: Topic.NUMBERS,
    shorthand.scales_both_terms: Topic.NUMBERS,
    other_meanings.is_no_ratio: Topic.NUMBERS,
    speaker.is_tested_condition: Topic.NUMBERS | Topic.INTEGERS,
    other_meanings.ends_in_exclamation: Topic.NUMBERS,
    mixed_units.changes_unit: Topic.NUMBERS,
    mixed_units.has_unrelated_units: Topic.NUMBERS,
    systems.holds_for_a_modulus: Topic.NUMBERS,
    systems.holds_in_a_base: Topic.NUMBERS,
    systems.is_same_direction: Topic.NUMBERS,
    systems.omits_degree_sign: Topic.NUMBERS,
    systems.runs_on_to_the_angle: Topic.NUMBERS,
    loose_equals.omits_absolute_bars: Topic.NUMBERS,
    speaker.is_supposed: Topic.NUMBERS,
    loose_equals.floors_each_quotient: Topic.NUMBERS,
    systems.has_several_values: Topic.NUMBERS,
    systems.has_another_arithmetic: Topic.RESULT,
    systems.is_in_a_base: Topic.INTEGERS,
    speaker.is_wanted_value: Topic.FUNCTION,
    reuses_a_name: Topic.FUNCTION,
    systems.may_be_modular: Topic.RESIDUES | Topic.IDENTITY | Topic.ARRAYS,
    other_meanings.may_be_no_vector: Topic.ARRAYS,
    other_meanings.has_vectors: Topic.IDENTITY | Topic.STEP | Topic.ORDER,
    is_an_alternative: Topic.ORDER,
    hidden_conditions.is_piecewise: Topic.IDENTITY,
    hidden_conditions.has_loose_parts: Topic.IDENTITY,
    hidden_conditions.has_own_function: Topic.IDENTITY,
    hidden_conditions.has_angles_of_a_figure: Topic.IDENTITY,
    hidden_conditions.has_root_of_unity: Topic.IDENTITY,
    hidden_conditions.takes_a_limit: Topic.IDENTITY | Topic.STEP,
    hidden_conditions.holds_on_a_usual_condition: Topic.IDENTITY,
    hidden_conditions.gives_its_own_reason: Topic.ORDER,
    hidden_conditions.names_the_answers_parts: Topic.STEP,
    hidden_conditions.has_free_constant: Topic.IDENTITY,
    speaker.quotes_the_problem: _ANY,
    speaker.is_shown_false: _ANY,
    speaker.is_retold: _ANY,
    speaker.is_crossed_out: _ANY,
    speaker.is_corrected_later: Topic.NUMBERS,
    partial_sides.has_words_for_operands: Topic.NUMBERS,
    partial_sides.is_true_in_symbols: Topic.NUMBERS,
    markup.has_a_stray_factorial: Topic.NUMBERS,
    markup.starts_with_a_bullet: Topic.NUMBERS,
    partial_sides.names_its_unknown_in_words: Topic.NUMBERS,
    markup.has_lost_its_rows: _ANY,
    markup.has_flat_subscripts: Topic.NUMBERS,
    markup.may_have_lost_its_sign: Topic.NUMBERS | Topic.STEP,
    partial_sides.has_a_worked_remainder: _ANY,
    loose_equals.turns_aside_to_a_part: Topic.NUMBERS,
    other_meanings.is_no_binomial: Topic.NUMBERS | Topic.IDENTITY,
    markup.is_true_when_retyped: Topic.NUMBERS,
    shorthand.gives_only_the_sign: Topic.NUMBERS,
    hidden_conditions.has_nothing_to_work_out: Topic.IDENTITY,
    mixed_units.has_letters_for_units: Topic.IDENTITY | Topic.STEP,
    mixed_units.may_leave_si: Topic.NUMBERS,
    speaker.is_followed_by_second_thoughts: _ANY,
    markup.has_lost_its_bar: Topic.NUMBERS,
}
# These leave it likelier than not that the link is an error, so it is doubted. They come last above.
DOUBTING = frozenset({speaker.is_followed_by_second_thoughts, markup.has_lost_its_bar})
# These find a reading in which the link is true, so it holds. After any other, it is left unread.
REREADINGS = frozenset(
    {loose_equals.runs_on, loose_equals.works_on_first_terms, shorthand.divides_the_whole_sum}
)


def guard_of(link: Link, topic: Topic) -> Guard | None:
    """The first that excuses a link which is false as written."""
    return next((guard for guard, topics in GUARDS.items() if topic & topics and guard(link)), None)
