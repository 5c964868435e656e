"""Training the part of a model that judges any solution by its graph of claims."""
