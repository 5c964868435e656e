"""A `Reasoning` to `Evidence`. Only a proved finding can refute a solution."""
