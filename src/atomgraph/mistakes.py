"""The mistakes that a finding can name, each with a sentence for the pupil. Reports store the names."""

MISTAKES: dict[str, str] = {
    "sign_over_bracket": "A minus before a bracket changes the sign of every term inside it.",
    "partial_distribution": "The factor outside a bracket multiplies every term inside it.",
    "power_of_sum": "A power or a root of a sum cannot be taken one term at a time.",
    "order_of_operations": "Do brackets, then powers, then × and ÷ from the left, and then + and −.",
    "fractions_added_across": "Use one denominator first, and then add or subtract only the tops.",
    "wrong_fraction_flipped": "To divide by a fraction, turn it upside down and keep the first as it is.",
    "index_law": "Add indices to multiply powers, subtract to divide, and multiply for a power of a power.",
    "log_law": "A sum of logarithms is the logarithm of a product, and a difference is that of a quotient.",
    "sign_when_moving": "A term changes its sign when it moves to the other side.",
    "inequality_not_flipped": "Multiplying or dividing by a negative number turns the inequality round.",
    "root_signs": "Set each bracket equal to zero: x + a = 0 gives x = −a.",
    "lost_root": "This line leaves out a solution, so look for all the values that fit the line before.",
    "false_root": "Put each value back into the first equation, and reject any that does not fit.",
    "chain_rule": "Multiply by the derivative of the inside function as well.",
    "product_rule": "The derivative of a product uv is u′v + uv′, which has two terms.",
    "unit_conversion": "Check how many of one unit make the other, and square or cube that for m² or m³.",
    "miscopied": "A number changed when it was copied from earlier.",
}
