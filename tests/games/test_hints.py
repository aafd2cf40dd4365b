import random

import pytest

from netgame import games
from netgame.games.plump.rules import winning_play
from netgame.games.table import TableGame

TABLES = [name for name in games.NAMES if isinstance(games.load(name), TableGame)]


def positions(name, seeds=range(3)):
    """Each with the hint for the seat to move. Random moves reach positions that good play does not."""
    game = games.load(name)
    for seed in seeds:
        chance = random.Random(seed)
        match = game.start(game.usual_players, game.party_options, seed)
        while match.to_move:
            seat = match.to_move[0]
            hint = game.hint(match.view(seat))
            yield match, seat, hint
            match.play(seat, hint.move if chance.random() < 0.7 else chance.choice(match.legal(seat)))


@pytest.mark.parametrize("name", TABLES)
def test_a_hint_is_the_normal_bots_legal_move_with_a_short_reason(name):
    for match, seat, hint in positions(name):
        assert hint.move in match.legal(seat)
        assert hint.move == games.load(name).bot("normal", 0).choose(match.view(seat))
        assert hint.reason.endswith(".") and len(hint.reason) <= 100


@pytest.mark.parametrize("name", ["plump", "millebornes"])
def test_a_hint_does_not_change_when_the_hidden_cards_are_reshuffled(name):
    chance, changed = random.Random(1), 0
    for match, seat, hint in positions(name, seeds=[1]):
        twin = games.load(name).imagine(match.view(seat), chance.getrandbits(32))
        changed += any(twin.view(other)["hand"] != match.view(other)["hand"] for other in range(match.players))
        assert games.load(name).hint(twin.view(seat)) == hint
    assert changed > 20


def test_what_plumps_reasons_say_of_a_trick_is_true():
    said = set()
    for match, seat, (move, reason) in positions("plump", range(40)):
        view = match.view(seat)
        if view["trick"] and len(view["legal"]) > 1:
            trump = view["trump_card"][1]
            winners = [
                c
                for c in view["legal"]
                if winning_play([*view["trick"], {"seat": seat, "card": c}], trump)["seat"] == seat
            ]
            claim = reason.split(",")[0]
            said.add(claim)
            assert (move in winners) == claim.startswith(("It takes", "It beats", "Any card"))
            assert bool(winners) != claim.startswith("No card")
            assert ("still need" in reason) == (view["bids"][seat] > view["taken"][seat])
    assert len(said) == 5


def test_what_mille_bornes_reasons_say_is_true():
    for match, seat, (move, reason) in positions("millebornes", range(6)):
        plays = [each for each in match.legal(seat) if not each.startswith("discard")]
        assert ("no card to play" in reason) == (not plays)
        if "longest" in reason:
            assert int(move) == max(int(each) for each in plays if each.isdecimal())
        if "completes" in reason:
            twin = match.copy()
            twin.play(seat, move)
            assert twin.view(seat)["phase"] in ("extension", "over")


@pytest.mark.parametrize(
    ("moves", "move", "word"), [("1425", "3", "wins"), ("142", "3", "blocks"), ("1", None, "Nobody")]
)
def test_tictactoe_names_a_win_or_a_block(moves, move, word):
    game = games.load("tictactoe")
    match = game.start(2)
    for square in moves:
        match.play(match.to_move[0], square)
    hint = game.hint(match.view(match.to_move[0]))
    assert word in hint.reason and move in (None, hint.move)
