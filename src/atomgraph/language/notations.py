"""Ways of writing mathematics that several languages share."""

from atomgraph.language.language import LETTER, notation

_END = r"[^][;\n]{1,30}"  # of an interval
_HAN = "[\u3005\u3041-\u30fa\u30fc-\u9fff]"
_INDEX = r"(?:\{([0-9]{1,3})\}|([0-9]))"
_DOTS = r"(?:[…⋯]{1,2}|[.·・]{3,6}|(?:\\[lc]?dots ?){1,2})"
_UNIT = rf"\(?{_HAN}{{0,3}}\)?"

COMMON_LOGARITHM = notation((r"\\lg(?![A-Za-z])", r"\\log_{10}"), (r"\blg(?= ?[0-9(]| [a-z]\b)", "log_{10}"))
BINOMIAL = notation((rf"(?:\\mathrm\{{C\}}|(?<![A-Za-z])C)_{_INDEX}\^{_INDEX}", r"\\binom{\1\2}{\3\4}"))
TANGENT = notation((r"\\?(?<![A-Za-z])(arc)?tg(?![A-Za-z])", r"\1tan"), (r"\\?\bco?tg(?![A-Za-z])", "cot"))

CONTINENTAL = notation(
    (rf"(?:(\])|\[){_END};{_END}(?:(\[)|\])", ("(", ")")),  # ]a ; b[
    (r"[][({][^][(){};\n]{1,30}?( ?; ?)(?=[^][(){}\n]{1,60}[][)}])", (", ",)),
    (r"(?<=[0-9]) ?€", "euros"),
)
# Where no space precedes a colon in prose, one with a space on each side divides. Three terms are a ratio.
_TERM = rf"(?:[0-9)²³⁴-⁹}}]|(?<!{LETTER})[a-z]|[0-9] {LETTER}{{1,12}}|€)"
DIVIDING_COLON = notation(
    (r"[0-9] ?(:) ?[0-9]+ ?(:) ?[0-9]+(?= ?[^ =0-9.,]|[.,]?$)(?! ?[-+·*])", (":", ":")),
    (rf"{_TERM} (:)(?= (?:[-−]?[0-9(]|[a-z](?:\b|[²³⁴-⁹])|\\[dt]?frac|\\left))", ("÷",)),
    (
        r"(?<=[0-9)])(:)(?=[0-9(][-+·*/:0-9,() ]{0,40}=(?! ?[0-9]+ ?:))(?!00|[0-5][0-9] ?[-+] ?[0-9]+:)",
        ("÷",),
    ),
)

EAST_ASIAN = notation(
    # The expression that was set, where the working opens on it.
    (r"\A\W{0,8}?((?:解答?\W{1,3})?)\$?(?:\\text ?\{)? ?(\(?[原与]式\)?) ?\}? ?=", ("", "")),
    (rf"(?:[÷/]|\\div) ?[0-9]+ ?= ?[0-9]+{_UNIT} ?({_DOTS}) ?(?=[0-9])", ("remainder",)),
    (rf"(?<=[0-9$]) ?(\(){_HAN}{{1,4}}(?:/{_HAN}{{1,3}})?(\))", (" ", " ")),  # a unit in brackets
    (r"([0-9]+) ?分[之の] ?([0-9]+)", r"\2/\1"),
    (r"(?<![0-9.])([0-9]{1,4})万([0-9]{4})(?![0-9])", r"\1\2"),
    (r"(?<![0-9.])([0-9]{1,4})万([0-9])千(?![0-9克米])", r"\1\g<2>000"),
    (r"(?<=[万亿億千百])(?<=[0-9].)(?=[0-9])", "⁇"),
    # One amount in two units, as 3 boxes and 5 bottles, or with its second unit left out.
    (rf"(?<=[0-9][元块角箱盒袋斤个円割])(?=[0-9])|(?<=[0-9]米)(?=[0-9]++(?!{_HAN}))", "⁇"),
    (r"(第) ?[0-9]+()", (" ", "th")),
    (r"∵|\\because(?![A-Za-z])", "since"),
    ("[≦⩽]", "≤"),
    ("[≧⩾]", "≥"),
    ("≒", "≈"),
    (";", ", "),  # also what a full-width comma has become
    ("。", ". "),
    (rf"(?<={_HAN})[:?!]|[:?!](?={_HAN})", r"\g<0> "),
    ("[「」『』《》]", " "),
)
