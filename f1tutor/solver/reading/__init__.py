"""From bytes to a grid of text, in each file format. Others use these through `sheets`."""
