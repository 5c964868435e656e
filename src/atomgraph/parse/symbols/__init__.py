"""The reader of passages in symbols."""
