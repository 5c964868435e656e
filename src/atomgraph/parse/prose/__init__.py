"""The reader of arithmetic in prose, whose numbers have units and words."""
