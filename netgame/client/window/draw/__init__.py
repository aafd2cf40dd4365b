"""Pixels: the theme, boxes, the canvas, shapes and text. Nothing here takes input."""
