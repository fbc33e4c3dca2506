"""`pt.appraise`: what each row of a table is worth, and what it should cost."""
