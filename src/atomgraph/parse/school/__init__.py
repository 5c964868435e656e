"""Short exercises: what the task asks, and the page of working as a pupil writes it."""
