"""Intervals, verdicts and metrics: frames in, numbers out."""
