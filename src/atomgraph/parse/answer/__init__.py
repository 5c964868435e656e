"""Finding and reading the final answer."""
