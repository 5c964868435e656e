"""Measure a verifier against labels, and fit its scores to them. NumPy only."""
