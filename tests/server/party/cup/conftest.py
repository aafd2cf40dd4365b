import random

import pytest

from netgame.games.table import Dealer
from tests.server.party.cup.twins import Evening


@pytest.fixture
def evening(make_lan, monkeypatch):
    """Makes seeded evenings. A deal's cards follow from its number alone, since a restart draws a new seed."""

    def next_deck(dealer):
        number = len(dealer.dealt)
        deck = random.Random(number).sample(sorted(dealer._cards), len(dealer._cards))
        dealer.dealt = [*dealer.dealt, deck]
        return deck[:]

    monkeypatch.setattr(Dealer, "next_deck", next_deck)
    return lambda *events, seed=0, **others: Evening(make_lan(seed=seed), *events, seed=seed, **others)
