"""What words mean to the readers and the checks. A language is one file."""
