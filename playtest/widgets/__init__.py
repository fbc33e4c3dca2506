"""The Workbench: a model, and panels that show it and send it commands."""
