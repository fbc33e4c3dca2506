"""Small widgets and pieces of HTML that the panels are built from."""
