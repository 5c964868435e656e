"""Whether two answers are the same. References, votes and rewards all ask here."""
