"""What a solution has said so far, which later links are checked against."""
