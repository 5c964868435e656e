"""Mathematics that knows no prose: expression trees, their values, and limits on the work."""
