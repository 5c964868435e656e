"""What a wrong line should be, and which known wrong move gives it as it is."""
