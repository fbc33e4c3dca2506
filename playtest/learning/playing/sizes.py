"""The network's units and places. `exact.py` says why its numbers are rounded to such units."""

INPUT_BITS, LAYER_BITS, WEIGHT_BITS = 8, 12, 20
LARGEST_INPUT, LARGEST_WEIGHT = 8.0, 16.0
WIN, LEAD, END = FORECASTS = range(3)
ENDING = 0  # the term that weighs what `endings.py` finds
