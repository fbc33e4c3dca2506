"""Frames and rows in, Vega-Lite out."""
