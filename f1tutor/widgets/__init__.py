"""The notebook views. This is the only code that imports ipywidgets."""
