"""The one table of rules. A link is offered to each in turn, until one has a ruling."""

from typing import Any

from atomgraph.checks.rules.answer_from_nowhere import answer_from_nowhere
from atomgraph.checks.rules.answer_misfit import answer_misfit
from atomgraph.checks.rules.arithmetic import arithmetic
from atomgraph.checks.rules.arrays import arrays
from atomgraph.checks.rules.bound import bound
from atomgraph.checks.rules.calculator_note import calculator_note
from atomgraph.checks.rules.calculus import calculus
from atomgraph.checks.rules.changed_result import changed_result
from atomgraph.checks.rules.comparison import comparison
from atomgraph.checks.rules.composed_function import composed_function
from atomgraph.checks.rules.congruence_step import congruence_step
from atomgraph.checks.rules.consequence import follows
from atomgraph.checks.rules.count_of_list import count_of_list
from atomgraph.checks.rules.derived_function import derived_function
from atomgraph.checks.rules.divisibility import divisibility
from atomgraph.checks.rules.earlier_facts import earlier_facts
from atomgraph.checks.rules.equation_step import equation_step
from atomgraph.checks.rules.factoring import factoring
from atomgraph.checks.rules.function_value import function_value
from atomgraph.checks.rules.identity import identity
from atomgraph.checks.rules.inequality_step import inequality_step
from atomgraph.checks.rules.irreducible import irreducible
from atomgraph.checks.rules.kind_of_number import kind_of_number
from atomgraph.checks.rules.list_in_range import list_in_range
from atomgraph.checks.rules.list_of_divisors import list_of_divisors
from atomgraph.checks.rules.miscopied import miscopied
from atomgraph.checks.rules.off_the_problem import off_the_problem
from atomgraph.checks.rules.outputs import answer_after_failure, miscopied_output
from atomgraph.checks.rules.recalled_value import recalled_value
from atomgraph.checks.rules.remainder import remainder
from atomgraph.checks.rules.rewritten_equation import rewritten_equation
from atomgraph.checks.rules.rewritten_side import rewritten_side
from atomgraph.checks.rules.rewritten_transcendental import rewritten_transcendental
from atomgraph.checks.rules.rule import LinkRule, PageRule, Rule
from atomgraph.checks.rules.school.final_form import form_asked, wrong_choice
from atomgraph.checks.rules.school.named_value import fixed_name, restated_name
from atomgraph.checks.rules.school.share_of_whole import share_of_whole
from atomgraph.checks.rules.school.solution_step import false_root, lost_root, solution_step, sound_condition
from atomgraph.checks.rules.school.task_value import (
    antiderivative,
    miscopied_result,
    task_value,
    true_comparison,
)
from atomgraph.checks.rules.school.unconverted import unconverted_amount
from atomgraph.checks.rules.school.worked_line import amounts, worked_line
from atomgraph.checks.rules.stated_roots import stated_roots
from atomgraph.checks.rules.sum_with_dots import sum_with_dots
from atomgraph.checks.rules.true_identity import true_identity
from atomgraph.checks.rules.two_answers import two_answers
from atomgraph.checks.rules.values_put_in import values_put_in
from atomgraph.checks.rules.with_evidence import missing_premise, wrong_answer
from atomgraph.checks.rules.wrong_solution import wrong_solution

LINK_RULES: tuple[LinkRule, ...] = (
    stated_roots,
    kind_of_number,
    irreducible,
    list_of_divisors,
    list_in_range,
    count_of_list,
    sum_with_dots,
    calculus,
    arrays,
    remainder,
    arithmetic,
    comparison,
    divisibility,
    congruence_step,
    bound,
    inequality_step,
    function_value,
    derived_function,
    composed_function,
    recalled_value,
    true_identity,
    factoring,
    follows,
    rewritten_side,
    identity,
    values_put_in,
    equation_step,
    rewritten_equation,
    earlier_facts,
    off_the_problem,
    wrong_solution,
    rewritten_transcendental,
    calculator_note,
    changed_result,
    answer_from_nowhere,
    miscopied_output,
    answer_after_failure,
    miscopied,
    two_answers,
    answer_misfit,
    missing_premise,
    wrong_answer,
)

PAGE_RULES: tuple[PageRule, ...] = (
    solution_step,
    lost_root,
    false_root,
    sound_condition,
    form_asked,
    wrong_choice,
    fixed_name,
    restated_name,
    unconverted_amount,
    amounts,
    share_of_whole,
    worked_line,
    miscopied_result,
    antiderivative,
    task_value,
    true_comparison,
)
RULES: tuple[Rule[Any, Any], ...] = (*LINK_RULES, *PAGE_RULES)
RULE_NAMED = {rule.name: rule for rule in RULES}
