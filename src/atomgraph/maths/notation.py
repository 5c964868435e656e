"""How mathematics is spelled: each way to write a sign, and the one name that it has in the tree."""

from enum import IntEnum, auto


class MathKind(IntEnum):
    """What a token is."""

    NUMBER = auto()
    LETTER = auto()
    CONSTANT = auto()
    WORDS = auto()
    FUNCTION = auto()
    COMMAND = auto()  # takes arguments as TeX does: \frac, \sqrt
    OPERATOR = auto()
    POSTFIX = auto()
    RELATION = auto()
    OPEN = auto()
    CLOSE = auto()
    BAR = auto()
    SEPARATOR = auto()
    UNKNOWN = auto()


NESTING = {MathKind.OPEN: 1, MathKind.CLOSE: -1}  # what a token adds to the depth of brackets

_SPELLINGS = {
    MathKind.OPERATOR: {
        "+": "+ ＋",
        "-": "- − – ‑ －",
        "±": r"± \pm +/-",
        "∓": r"∓ \mp",
        "*": r"* · ⋅ ∗ ∙ \cdot \ast \*",
        "×": r"× ✕ ✖ \times",
        "/": "/ ∕ ⁄",
        "÷": r"÷ \div",
        ":": ":",
        "∪": r"∪ \cup",
        "∩": r"∩ \cap",
        "mod": r"mod \mod \bmod",
        "pmod": r"\pmod",
        "choose": r"\choose",
        "over": r"\over",
    },
    MathKind.POSTFIX: {
        "^": "^",
        "_": "_",
        "!": "!",
        "%": r"% \% ％",
        "°": r"° º \degree",
        "'": r"' ′ \prime",
    },
    MathKind.RELATION: {
        "=": "= == ＝",
        "≈": r"≈ ≃ \approx \simeq",
        "≠": r"≠ \ne \neq \not=",
        "<": r"< \lt",
        "≤": r"≤ ⩽ <= \le \leq \leqslant",
        ">": r"> \gt",
        "≥": r"≥ ⩾ >= \ge \geq \geqslant",
        "≡": r"≡ \equiv",
        "≢": r"≢ \not\equiv",
        "∈": r"∈ \in",
        "∣": r"∣ \mid",
        "∤": r"∤ \nmid",
        "?": r"≟ =? ?= := ∼ ≅ \sim \cong \to \mapsto \propto \parallel \perp \notin \subset \subseteq \not",
    },
    MathKind.OPEN: {
        "(": "( （",
        "[": r"[ \lbrack",
        "{": "{",
        "set": r"\{ \lbrace",
        "⟨": r"⟨ \langle",
        "floor": r"⌊ \lfloor",
        "ceil": r"⌈ \lceil",
    },
    MathKind.CLOSE: {
        ")": ") ）",
        "]": r"] \rbrack",
        "}": "}",
        "set": r"\} \rbrace",
        "⟩": r"⟩ \rangle",
        "floor": r"⌋ \rfloor",
        "ceil": r"⌉ \rceil",
    },
    MathKind.BAR: {"|": r"| \vert \lvert \rvert \| \lVert \rVert ‖"},
    MathKind.SEPARATOR: {
        ",": ", ，",
        ";": r"; \quad \qquad",
        ".": ". 。",
        "&": "&",
        "line": r"\\ \cr",
        "⇒": r"⇒ ⟹ ⇨ → ⇔ ∴ => -> <=> \implies \Rightarrow \Longrightarrow \rightarrow \longrightarrow"
        r" \iff \Leftrightarrow \Longleftrightarrow \therefore",
    },
    MathKind.CONSTANT: {
        "π": r"π pi \pi",
        "∞": r"∞ \infty",
        "∅": r"∅ \emptyset \varnothing",
        "ℝ": r"ℝ \mathbb{R}",
        "…": r"… ⋯ ... \dots \ldots \cdots \dotsb \dotsm \dotsc",
    },
    MathKind.COMMAND: {
        "frac": r"\frac \dfrac \tfrac \cfrac",
        "binom": r"\binom \dbinom \tbinom",
        "sqrt": r"\sqrt",
        "√": "√",
        "∛": "∛",
        "sum": r"∑ \sum",
        "product": r"∏ \prod",
        "integral": r"∫ \int",
        "limit": r"\lim",
        "overline": r"\overline \bar",
        "vector": r"\vec \mathbf \bold \boldsymbol \overrightarrow",
        "∠": r"∠ \angle \measuredangle",
        "△": r"△ \triangle",
    },
}
_FUNCTION_SPELLINGS = {
    **{name: name for name in ("cot", "sec", "csc", "ln", "log", "exp", "sqrt", "abs")},
    **{name: f"{name} {name.title()}" for name in ("sin", "cos", "tan")},
    **{name: name for name in ("cis", "floor", "ceil", "min", "max", "det")},
    "arcsin": "arcsin asin",
    "arccos": "arccos acos",
    "arctan": "arctan atan",
    "gcd": "gcd GCD gcf GCF hcf HCF",
    "lcm": "lcm LCM",
}
_GREEK_NAMES = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta lambda mu nu rho sigma tau phi varphi chi psi"
    " omega Delta Theta Phi Omega ell Gamma Lambda Psi kappa xi"
)
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεεζηθλμνρστφφχψωΔΘΦΩℓΓΛΨκξ", strict=True))

FUNCTIONS = frozenset(_FUNCTION_SPELLINGS)
TRIGONOMETRIC = frozenset({"sin", "cos", "tan", "cot", "sec", "csc", "cis"})
SIGNS: dict[str, tuple[MathKind, str]] = {
    **{
        prefix + spelling: (MathKind.FUNCTION, name)
        for name, spellings in _FUNCTION_SPELLINGS.items()
        for spelling in spellings.split()
        for prefix in ("", "\\")
    },
    **{
        spelling: (MathKind.LETTER, letter)
        for name, letter in _GREEK.items()
        for spelling in (letter, "\\" + name)
    },
    "theta": (MathKind.LETTER, "θ"),
    **{
        spelling: (kind, name)
        for kind, names in _SPELLINGS.items()
        for name, spellings in names.items()
        for spelling in spellings.split()
    },
}
