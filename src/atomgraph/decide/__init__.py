"""From the evidence to a verdict, and on to the report."""
