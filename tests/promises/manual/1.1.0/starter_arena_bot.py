"""A bot to start from, for Kurve and Tron. Try it: netgame duel tron examples/arena_bot.py easy -o rounds=3"""

SAFE = 70
TURNS = {"straight": 0, "left": -75, "right": 75}


class Bot:
    def choose(self, arena, seat):
        """Once a tick. Go straight on while that is safe, and else turn to where there is the most room."""
        if arena.clearance(seat, limit=SAFE) == SAFE:
            return "straight"
        return max(TURNS, key=lambda way: arena.clearance(seat, TURNS[way]))
