"""Resources: their kinds, who holds them, and how costs are paid."""
