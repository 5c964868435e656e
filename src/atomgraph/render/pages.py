"""Templates filled in, and wrapped as pages that need no other file."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from atomgraph.render.counting import counted
from atomgraph.render.printable import printable
from atomgraph.render.standing import has_chance, strength_of, tone_of
from atomgraph.render.wording import mistake_text, title_of

_TEMPLATES = Environment(
    loader=PackageLoader("atomgraph", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(
    counted=counted,
    has_chance=has_chance,
    mistake_text=mistake_text,
    strength_of=strength_of,
    title_of=title_of,
    tone_of=tone_of,
)


def fill(template: str, **values: object) -> Markup:
    """The template at a path inside the package, with the values set in it and escaped."""
    return Markup(printable(_TEMPLATES.get_template(template).render(values)))


def page(title: str, body: Markup, assets: Sequence[str] = ()) -> str:
    """A whole document, with the report's style and script and those in `assets` inside it.

    Its security policy lets only that script run, should an escape ever be missed.
    """
    names = (
        "render/web/page.css",
        "render/web/text.css",
        "render/web/report.css",
        "render/web/layout.js",
        "render/web/report.js",
        *assets,
    )
    style, script = (
        "\n".join(
            files("atomgraph").joinpath(name).read_text("utf-8") for name in names if name.endswith(kind)
        )
        for kind in (".css", ".js")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return str(
        fill(
            "render/web/page.html",
            title=title,
            body=body,
            style=Markup(style),
            script=Markup(script),
            digest=digest,
        )
    )
