"""Marking a short exercise line by line, against what its task asks."""
