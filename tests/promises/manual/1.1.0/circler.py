class Bot:
    def choose(self, arena, seat):
        return "left" if arena.clearance(seat) < 60 else "straight"
