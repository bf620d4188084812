"""Reading typed answers and judging them. Pure functions that know no interface."""
