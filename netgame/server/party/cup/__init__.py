"""Everyone at the same game at once: one such event, or a cup of them. docs/cups.md gives the rules."""
