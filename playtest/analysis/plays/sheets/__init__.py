"""Score sheets: a row for each player, or a row for each play and a column for each player."""
