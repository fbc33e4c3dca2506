"""Games and rivals whose strength is known, to measure a learned player by."""
