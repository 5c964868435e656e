"""Feature version 1. Stored model folders depend on what it computes, so that does not change."""
