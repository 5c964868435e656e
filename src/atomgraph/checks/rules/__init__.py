"""The named rules. `table` lists them in order."""
