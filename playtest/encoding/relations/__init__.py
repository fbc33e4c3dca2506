"""What a move is about: whole numbers that relate each thing that it names to the position.

A saved player depends on what each relation means, so a changed one needs a new name.
"""
