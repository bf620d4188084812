"""From a sheet to the inputs of `solve`. Start at `solve_file`."""
