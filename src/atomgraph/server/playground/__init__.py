"""The page at `/`, which verifies solutions, or a whole class, as they are typed."""

from atomgraph.server.playground.example_texts import EXAMPLES

__all__ = ["EXAMPLES"]
