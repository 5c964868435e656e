"""Long thinking: skimmed whole, and read only along the route to its answer."""
