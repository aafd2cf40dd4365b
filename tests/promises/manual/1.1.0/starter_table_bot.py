"""A bot to start from, for Plump. Try it: netgame duel plump examples/table_bot.py easy normal"""

RANKS = "23456789TJQKA"


class Bot:
    def choose(self, view):
        """Once a turn. Bid the high cards, then play high until the bid is made, and low after that."""
        trump = view["trump_card"][1] if view["trump_card"] else None

        def strength(card):
            rank, suit = card
            return RANKS.index(rank) + (7 if suit == trump else 0)

        if view["phase"] == "bidding":
            high = 14 - 13 / view["players"]  # With fewer players, lower cards take tricks.
            tricks = sum(strength(card) >= high for card in view["hand"])
            return min(view["legal"], key=lambda move: abs(int(move.split()[1]) - tricks))
        seat = view["seat"]
        pick = max if view["taken"][seat] < view["bids"][seat] else min
        return pick(view["legal"], key=strength)
