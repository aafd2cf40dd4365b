"""Keyboards, the mouse and gamepads, and which of them steers which seat."""
