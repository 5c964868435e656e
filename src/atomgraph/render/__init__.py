"""Reports as people see them: in a terminal, as a web page, and as diagrams."""
