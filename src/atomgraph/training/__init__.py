"""Training the graph attention network. Needs the `train` extra."""
