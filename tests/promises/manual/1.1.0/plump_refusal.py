from netgame import games
from netgame.games.plump import refusal

match = games.load("plump").start(players=2, options={"cards": 2}, seed=1)
match.play(0, "bid 1")
print(refusal(match.view(1), "bid 1"))
# The last bidder may not bid 1: the bids would add up to the 2 tricks.
