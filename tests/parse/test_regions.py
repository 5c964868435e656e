import pytest

from atomgraph.parse.text.tex import find_regions


@pytest.mark.parametrize(
    ("text", "mathematics"),
    [
        (r"So $4k + 20 = 0$, and \(k = -5\).", ["4k + 20 = 0", "k = -5"]),
        ("Then $ x $ is $5$ or $2 x y$.", [" x ", "5", "2 x y"]),
        (r"$$a = b$$ and \[c\]", ["a = b", "c"]),
        (r"\begin{align*}a &= b\\[2pt] &= c\end{align*}.", [r"\begin{align*}a &= b\\[2pt] &= c\end{align*}"]),
        (r"Pens cost \$3, so $2 \cdot \$3 = \$6$.", [r"2 \cdot \$3 = \$6"]),
        ("It costs $5 and $x$ is the count.", ["x"]),
        ("$5 + $3 = $8", []),
        ("$5*$(3+2)", []),
        ("She has $5 and he pays $ 3.", []),
        ("20$ + 30$ = 50$", []),
        ("$<<2*9=18>>18 and $<<18+1=19>>19", []),
        ("He pays $x and gets $5.", []),
        ("It is $5.\n\nNow x$ is small.", []),
        (r"An open \( is only text.", []),
    ],
)
def test_mathematics_is_told_from_money(text, mathematics):
    assert [region.inner.of(text) for region in find_regions(text)] == mathematics
