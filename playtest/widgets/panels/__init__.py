"""One file for each panel. A panel shows the model, and sends it commands."""
