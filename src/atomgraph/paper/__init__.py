"""A reproduction of the AtomGraph paper. Section and table numbers in this package are the paper's."""
