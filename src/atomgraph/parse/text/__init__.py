"""Characters, TeX regions, labels and steps: what both readers need."""
