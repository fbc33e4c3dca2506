"""What users hold, and where their input is checked."""
