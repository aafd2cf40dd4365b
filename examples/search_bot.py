"""A bot that searches with the engine, for Plump. Try it: netgame duel plump examples/search_bot.py easy -o cards=4"""

import random

from netgame import games

GAME = games.load("plump")
GUESSES = 50


class Bot:
    def choose(self, view):
        """Guess at the hidden hands many times. After each move, play the deal out at random and count the points."""
        seat, points = view["seat"], dict.fromkeys(view["legal"], 0)
        moves_left = view["bids"].count(None) + sum(view["hand_sizes"])
        for _ in range(GUESSES if len(points) > 1 else 0):
            guess = GAME.imagine(view, random.getrandbits(32))
            for move in points:
                match = guess.copy()
                match.play(seat, move)
                for _ in range(moves_left - 1):
                    mover = match.to_move[0]
                    match.play(mover, random.choice(match.legal(mover)))
                points[move] += match.scores[seat]
        return max(points, key=points.get)
