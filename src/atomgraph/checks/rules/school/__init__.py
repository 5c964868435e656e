"""The rules that are offered each entry of a pupil's page."""
