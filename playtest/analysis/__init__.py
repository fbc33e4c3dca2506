"""A file for each question that a user can ask of many games."""
