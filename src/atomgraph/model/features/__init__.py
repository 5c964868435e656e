"""The encoders that turn a reasoning into what a model reads: one for each version that a folder may name."""
