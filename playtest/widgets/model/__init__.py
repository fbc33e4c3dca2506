"""What the Workbench knows besides its session. Nothing here makes a widget."""
