import pytest

from atomgraph.parse.text.quoting import without_markup


@pytest.mark.parametrize(
    ("written", "quoted"),
    [
        (r"\frac{\sqrt{3}}{2} \cdot 2", "√3/2 × 2"),
        (r"\$1{,}200 \times 5\% = \boxed{\$60} \text{ a year}", "$1,200 × 5% = $60 a year"),
        (r"\frac{3}{8} \times 96 = \boxed{36", "3/8 × 96 = 36"),
        (r"2 + 3} = 5", "2 + 3 = 5"),
        ("**6*14** = <<6*14=84>>84", "6×14 = 84"),
        (r"What is $\frac{1}{2}$ of \(x^{2}\)?", "What is 1/2 of x²?"),
        (r"\overline{AC} \perp \overline{CD}", r"\overline{AC} \perp \overline{CD}"),
    ],
)
def test_tex_is_spelled_or_left_whole(written, quoted):
    assert without_markup(written) == quoted
