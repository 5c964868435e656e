"""Judging a solution against a known right one."""
