"""Reasons why a link that is false as written may be no error. `table` lists them."""
