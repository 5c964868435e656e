"""Reasoning about identities and derivations that several rules share."""
