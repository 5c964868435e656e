"""The texts that the playground offers."""

_BAKERY = (
    "A bakery fills 6 trays with 14 rolls each and 3 baskets with 12 buns each. It sells 19 rolls, "
    "then bakes 8 scones. How many items are on its shelves?"
)
_TRAIL = "A trail is 96 km long. Mina walks 3/8 of it on Friday and 17 km on Saturday. How far is left?"
_TICKETS = (
    "A school trip takes 24 children and 5 adults. A child's ticket costs $7 and an adult's costs $12. "
    "The school has $300. How much is left after buying the tickets?"
)
_TICKETS_RIGHT = (
    "The children's tickets cost 24 * 7 = $168.\nThe adults' tickets cost 5 * 12 = $60.\n"
    "Together that is 168 + 60 = $228.\nThe school has 300 - 228 = $72 left.\nThe answer is 72."
)
_TICKETS_WITHOUT_ADULTS = (
    "The children's tickets cost 24 * 7 = $168.\nThe school has 300 - 168 = $132 left.\nThe answer is 132."
)
_CUBES = r"""1. **Square both sides:**
\[ x^2 + 2 + \frac{1}{x^2} = 7 \implies x^2 + \frac{1}{x^2} = 5 \]
2. **Multiply the two equations:**
\[ \left(x + \frac{1}{x}\right)\left(x^2 + \frac{1}{x^2}\right) = 5\sqrt{7} \]
3. **Expand, and keep only the cubes:**
\[ x^3 + \frac{1}{x^3} = 5\sqrt{7} - \sqrt{7} = 5 \]
4. So the answer is $\boxed{5}$."""

EXAMPLES = {
    "A slip": {
        "problem": _BAKERY,
        "solutions": [
            "The trays hold 6 * 14 = 84 rolls.\nThe baskets hold 3 * 12 = 36 buns.\n"
            "After the sale, 84 - 19 = 63 rolls are left.\n"
            "With the buns and scones, that is 63 + 36 + 8 = 107.\n"
            "The answer is 107."
        ],
    },
    "True sums, wrong idea": {
        "problem": _BAKERY,
        "solutions": [
            "The trays hold 6 * 14 = 84 rolls.\nThe baskets hold 3 * 12 = 36 buns.\n"
            "With the scones, that is 84 + 36 + 8 = 128.\nThe answer is 128."
        ],
    },
    "LaTeX": {
        "problem": _TRAIL,
        "solutions": [
            "1. **Friday's walk:**\n\\[ \\frac{3}{8} \\times 96 = 36 \\text{ km} \\]\n"
            "2. **Both days:**\n\\[ 36 + 17 = 53 \\text{ km} \\]\n"
            "3. **What is left:**\n\\[ 96 - 53 = 43 \\text{ km} \\]\nSo \\( \\boxed{43} \\) km are left."
        ],
    },
    "Algebra": {
        "problem": "Solve $3(x - 4) + 2x = 18$ for $x$.",
        "solutions": [
            "Expand the bracket: $3x - 12 + 2x = 18$.\nCollect the terms: $5x - 12 = 18$.\n"
            "Add 12 to both sides: $5x = 6$.\nSo $x = \\boxed{\\frac{6}{5}}$."
        ],
    },
    "Competition": {
        "problem": r"Given that $x + \frac{1}{x} = \sqrt{7}$, find $x^3 + \frac{1}{x^3}$.",
        "solutions": [_CUBES],
    },
    "Several samples": {
        "problem": _TICKETS,
        "solutions": [
            _TICKETS_WITHOUT_ADULTS,
            _TICKETS_RIGHT,
            "Children: 7 * 24 = 168. Adults: 12 * 5 = 60.\nThe total is 168 + 60 = 228, "
            "and 300 - 228 = 72.\nSo $72 is left.",
            "All the tickets cost 24 * 7 + 5 * 12 = $218.\nThat leaves 300 - 218 = $82.\nThe answer is 82.",
        ],
    },
    "With a reference": {
        "problem": _TICKETS,
        "solutions": [
            "The children's tickets cost 24 * 7 = $168.\nThe adults' tickets cost 5 * 7 = $35.\n"
            "Together that is 168 + 35 = $203.\nThe school has 300 - 203 = $97 left.\nThe answer is 97."
        ],
        "reference": _TICKETS_RIGHT,
    },
}
