"""`pt.balance`: the changes that leave no row of a table dominant, dead or a trap."""
