"""What one guest knows of the party, and what they therefore see and can do, as plain values.

`knowledge.Knowledge` takes the server's updates, and `sight.see` makes a `model.Sight` of it. The window lays that out
itself, and the server runs the same code for each browser and terminal. Every sentence about the party is written here,
whole, so that no two screens can disagree. There are no sockets, clock, files or pygame in this package.
"""
