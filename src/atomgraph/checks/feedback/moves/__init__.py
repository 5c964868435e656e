"""Known wrong moves, by topic."""
