"""Renderers for a scene."""
