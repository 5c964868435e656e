"""A `Document` to a `Reasoning`: its claims, its atoms, and what each rests on."""
