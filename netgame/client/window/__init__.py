"""The Pygame window. Screens draw themselves whole from what the server last said, and take input as they draw."""
