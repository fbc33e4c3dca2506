"""Who plays for `best` and `learned`, and the trained players that are kept for them."""
