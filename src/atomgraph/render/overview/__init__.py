"""A whole file's reports on one page, gathered in bounded memory."""

from atomgraph.render.overview.gathering import Overview

__all__ = ["Overview"]
