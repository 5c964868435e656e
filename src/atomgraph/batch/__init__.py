"""Whole data sets: on all of one machine's cores, on Ray, or inside your own pipeline."""

from atomgraph.batch.columnar import BatchVerifier

__all__ = ["BatchVerifier"]
