"""The learned judgement: features, runtime and model folders."""
