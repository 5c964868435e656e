"""Short quotations of the user's mathematics, without its markup."""

import re

_MAX_QUOTE = 90
_PLAIN = re.compile(r"[^\\*<{}\n\r&]*")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<<[^<>]*>>|\*\*|&|\\(?:left|right|boxed|displaystyle|[()\[\]!])|<<|>>", ""),
        (r"\\(?:text|math)[a-z]* ?\{([^{}]*)\}?", r"\1"),
        (r"\\[dt]?frac ?(\d)(\d)", r"\1/\2"),
        (r"\\[dt]?frac ?\{([^{}+-]*)\} ?\{([^{}+\\-]*)\}", r" \1/\2"),
        (r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", r"(\1)/(\2)"),
        (r"\\times|\\cdot|\*", "×"),
        (r"\\div", "÷"),
        (r"\\approx", "≈"),
        (r"\\sqrt ?\{([^{}]*)\}", r"√(\1)"),
        (r"\\([$%])", r"\1"),
        (r"\\[\\,; ]", " "),
        (r"[{}]", ""),
        (r"\s+", " "),
    )
]


def without_markup(text: str) -> str:
    """For labels and messages only: nothing is ever parsed from the result."""
    text = text[: 6 * _MAX_QUOTE]
    if not _PLAIN.fullmatch(text := text.replace(" * ", " × ")):
        text = text[2:-2] if text.startswith("<<") and text.endswith(">>") else text
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    return shortened(text)


def shortened(text: str) -> str:
    return text.strip() if len(text) <= _MAX_QUOTE else text[: _MAX_QUOTE - 1].strip() + "…"
