"""Files and frames in, checked plain tuples out."""
