import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atomgraph.render.markup import NO_MARKS, Marks, inline, paragraphs
from atomgraph.render.printable import printable
from atomgraph.render.typeset import lines, plain, typeset, typeset_message


def shown(text):
    return "\n".join(plain(fragments) for _, fragments in lines(typeset(text)))


def page(text, marks=NO_MARKS):
    return ElementTree.fromstring(f"<div>{paragraphs(typeset(text), marks)}</div>")


def leaves(element):
    return "".join(element.itertext()).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"\(6 \times 14 = \boxed{84}\)", "6 × 14 = 84"),
        (r"\frac{\sqrt{3}}{2} \cdot 2 = 7", "√3/2 × 2 = 7"),
        (r"$\sqrt[3]{8}$, $\frac12$ and $ x $", "³√8, 1/2 and x"),
        (r"$f \circ g$ at $90^\circ$", "f ∘ g at 90°"),
        (r"$17 \equiv 3 \pmod 7$", "17 ≡ 3 (mod 7)"),
        (r"$\begin{pmatrix}1 & 2\\3 & 4\end{pmatrix}$", "[1, 2; 3, 4]"),
        (r"so \boxed{5\sqrt{3}}.", "so 5√3."),
        (r"$x^{n+1} \Leftrightarrow y_1^2$", "x^(n + 1) ⇔ y₁²"),
        (r"\$1,200 is *most* of it", "$1,200 is most of it"),
        ("### **Total:** 7\n- one\n2. two", "Total: 7\n• one\n2. two"),
        (r"Each is $34, so two cost $2 \times 34$ dollars", "Each is $34, so two cost 2 × 34 dollars"),
        (r"\begin{aligned}a &= 1\\&= 2\end{aligned}", "a = 1\n= 2"),
        (r"See [asy]label($\pi$);[/asy] here", "See [a drawing in Asymptote code] here"),
    ],
)
def test_markup_becomes_readable_unicode(written, expected):
    assert shown(written) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("$5+$3 = $8", "$5*2=$<<5*2=10>>10", "2**3 + 4**2", "2*3*4 and a*b*c", "#### 73", "12\n+ 5\n17"),
        *("{1, 2}}", "snake_case_name", "<b>bold</b> &amp; <https://example.com>", "[a](b) ![c](d)"),
    ],
)
def test_what_is_not_markup_stays_as_written(text):
    assert shown(text) == text
    assert {element.tag for element in page(text).iter()} <= {"div", "p", "span"}


@pytest.mark.parametrize(
    ("written", "path", "expected"),
    [
        (r"\frac{\sqrt{3}}{2}", "mfrac/msqrt", "3"),
        (r"$\sqrt[3]{8}$", "mroot", "83"),
        (r"$\binom52$", "mfrac[@linethickness='0']", "52"),
        (r"$\boxed{\binom52}$", "mfrac[@linethickness='0']/mrow", "5"),
        (r"$\begin{bmatrix}1 & 2\\3 & 4\end{bmatrix}$", "mtable/mtr[2]", "34"),
        (r"$\boxed{\frac{5}{36}}$", "mrow[@notation='box']//mfrac", "536"),
        (r"$0.\overline{3}$", "mrow[@notation='top']", "3"),
        (r"$\sin^2 x$", "msup", "sin2"),
        (r"$\sum_{k=1}^n k$", "msubsup", "∑k=1n"),
        ("so gcd(10, 5)/2^10, say", "msup", "210"),
        ("so x^(n+1) is", "msup", "xn+1"),
        ("| a | $|b|$ |\n|---|---|\n| 1 | 2 |", "table/tr[1]/td[2]", " |b| "),
    ],
)
def test_formulas_have_their_shape(written, path, expected):
    assert leaves(page(written).find(f".//{path}")) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (r"2 \cdot 3 \times 4 \div 6", "2⋅3×4÷6"),
        (r"[1 + (2)] + -3", "[1+(2)]+−3"),
        (r"2\frac12 \text{ cups}", "212 cups"),
        (r"1{,}200.50", "1,200.50"),
        (r"+\infty", "+∞"),
        (r"\sin^{-1} x + \log_2(8)", "sin−1x+log2(8)"),
        (r"50% + \$3", "50%+$3"),
        (r"0.33\ldots", "0.33…"),
        (r"101_2", "1012"),
    ],
)
def test_the_page_shows_what_was_written_and_not_what_it_means(written, expected):
    assert leaves(page(rf"\({written}\)")) == expected


@pytest.mark.parametrize("formula", [r"\frac{84}{6} + 84", r"\boxed{\frac{84}{6}} \circ 84"])
def test_numbers_keep_their_place_whoever_sets_them(formula):
    text = f"1. **84** is ${formula}$"
    places = [found.start() for found in re.finditer("84", text)]
    marks = Marks({place + digit: atom for atom, place in enumerate(places) for digit in (0, 1)}, {}, {})
    found = [(each.get("data-atom"), each.text) for each in page(text, marks).findall(".//*[@data-atom]")]
    assert found == [("0", "84"), ("1", "84"), ("2", "84")]


@pytest.mark.parametrize(
    "formula",
    [
        r"\href{https://example.com}{1}",
        r"\style{position:fixed}{1} \class{node}{2} \color{red} 3",
        r"\text{<img src=x>} \circ \text{&lt;b&gt;} \unicode{3C}b",
        r"\hspace{900em} \circ \rule{900em}{900em}",
    ],
)
def test_tex_gives_no_link_style_or_element(formula):
    for element in page(rf"\({formula}\)").find(".//math").iter():
        assert element.tag.startswith("m")
        assert not {"href", "style", "class", "mathcolor", "width"} & {*element.attrib}


@pytest.mark.parametrize("formula", [r"\left( 1", r"\def\a{\a\a}\a", r"\frac{" * 1000 + "7"])
def test_tex_that_cannot_be_set_stays_as_written(formula):
    assert shown(rf"\[{formula}\]") == formula


def test_a_message_in_unicode_is_set_as_a_formula():
    html = inline(typeset_message("√3/2 × 2 is about 1.7321, not 7.", is_spelled=True))
    message = ElementTree.fromstring(f"<p>{html}</p>")
    assert leaves(message.find(".//mfrac/msqrt")) == "3"
    assert message[0].tail == " is about 1.7321, not 7."


@pytest.mark.parametrize(
    "formula", ["sin(80°)(4 cos(80°) - 1)/cos(80°)", "96st²/(s²t) + 64t³", "2 - (3 + 3√2) i"]
)
def test_a_spelled_formula_is_set_whole(formula):
    prose = [
        part.text for part in typeset_message(f"But {formula} is not it.", is_spelled=True) if not part.maths
    ]
    assert prose == ["But ", " is not it."]


PIECES = [
    *(r"\frac{", r"\text{", r"\sqrt{", r"\boxed{", r"\(", r"\)", r"\left(", r"\begin{cases}", r"\end{cases}"),
    *("{", "}", "}{", "$", "**", "^", "_", "<<", ">>", "=", "\\", "\n", "# a", "- ", "|", "`", "&", ","),
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, "1", "23", "x", " "]), max_size=40).map("".join))
def test_no_digit_is_lost_or_repeated(text):
    assert sorted(re.findall("[0-9]", leaves(page(text)))) == sorted(re.findall("[0-9]", text))


def test_printable_text_keeps_its_offsets():
    assert printable("a\x1b[2J\r\n\u202e\ud800b") == "a\ufffd[2J \n\ufffd\ufffdb"
