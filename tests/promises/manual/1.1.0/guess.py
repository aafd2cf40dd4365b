from netgame import games

match = games.load("guess").start(players=1, decks=[["42"]])
match.play(0, "50")
assert match.view(0)["guesses"] == [{"number": 50, "answer": "lower"}]
