"""Several solutions of one problem, each judged with the help of the others."""
