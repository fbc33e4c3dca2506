"""The price list: a cost curve, measured by experiment."""
