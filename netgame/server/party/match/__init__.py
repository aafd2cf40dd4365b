"""A match being played, at a table or in an arena. It sees its room only as a `Venue`."""
