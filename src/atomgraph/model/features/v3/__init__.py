"""Features of version 3: any solution as a graph of its claims and of the sentences between them."""
