"""Text to a `Document`."""
