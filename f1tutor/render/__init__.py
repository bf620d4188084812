"""Neutral blocks, and one writer for each format. Nothing here knows a kind of problem."""
