"""From the bytes of a user's file to rows of text."""
