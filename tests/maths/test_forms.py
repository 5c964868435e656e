import pytest

from atomgraph.maths import forms
from atomgraph.maths.parser import read

# A test, texts that pass it, and texts that fail it.
FORMS = [
    (forms.is_decimal, "0.25; -3", "1/4; 2 + 1"),
    (forms.is_fraction, r"\frac{6}{4}; -1/3", r"0.5; 1\frac12; \frac{0.5}{2}"),
    (forms.is_mixed_number, r"1\frac12; -2\frac34", r"\frac32; 1\frac32"),
    (forms.is_scientific, r"5.2 \times 10^{-4}; -1 \cdot 10^3", r"52 \times 10^{-5}; 0.5 \times 10^2; 500"),
    (forms.is_numeral, r"12; 3/4; 25\%; 20 \times 10^5", r"3 \times 4; 2^5; \sqrt{9}; 5!"),
    (forms.is_prime_product, r"2^3 \cdot 3 \cdot 5; 7", r"4 \cdot 3; 12"),
    (forms.is_single_power, "2^{10}; x^{-3}", r"2^3 \cdot 2^7; (2^2)^5; 2^{3+7}; 1024"),
    (forms.is_single_logarithm, r"\log 6; \ln(xy)", r"\log 2 + \log 3; 2\ln x"),
    (
        forms.is_in_lowest_terms,
        r"\frac34; \frac{x+1}{x-1}; \frac{1+\sqrt5}{2}; 7",
        r"\frac68; \frac{x^2-1}{x-1}; \frac{2+2\sqrt5}{4}; \frac51; \frac{1/2}{3}",
    ),
    (forms.has_rational_denominator, r"\frac{\sqrt2}{2}", r"\frac{1}{\sqrt2}; \frac{1}{1+i}"),
    (forms.has_simplest_roots, r"5\sqrt2; \sqrt[3]{4}", r"\sqrt{50}; 2\sqrt{8}; \sqrt[3]{54}"),
    (forms.is_expanded, "x^2 + 6x + 9; 2ab - a", "(x+3)^2; x^2 + 3x + 3x + 9; x(x+6) + 9; ab + ba"),
    (
        forms.is_factored,
        "(x-7)(x+2); 3x(x+1)^2; -(x-1)(x^2+1); x + 1",
        "x^2 - 5x - 14; (2x+4)(x+1); x(x^2-1); x(x-7) + 2(x-7); 1(x^2-1)",
    ),
    (forms.is_completed_square, "2(x-1)^2 + 3", "x^2 - 2x + 1; (x-1)(x+1)"),
    (forms.is_simplified, r"5x - 5; \frac{2}{3}; 3\sqrt2; x^5", r"3x + 2x; 2 + 3; \sqrt{18}; x^2 x^3"),
]


@pytest.mark.parametrize(("test", "passing", "failing"), FORMS, ids=[row[0].__name__ for row in FORMS])
def test_each_form(test, passing, failing):
    assert [text for text in passing.split("; ") if not test(read(text))] == []
    assert [text for text in failing.split("; ") if test(read(text))] == []
