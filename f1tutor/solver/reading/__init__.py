"""From bytes to a grid of text, in each file format. `sheets.read_sheet` is the way in."""
