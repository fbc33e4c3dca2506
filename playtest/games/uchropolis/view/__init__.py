"""How UchroPolis looks: on the screen, on paper and in its charts."""
