"""Exact quantities, and the small expression tree that every formula is written in."""
