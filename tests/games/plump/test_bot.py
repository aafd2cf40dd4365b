import random

import numpy as np
import pytest

from benchmarks.plump_endings import LOST, OPEN, SAFE, verdicts
from netgame.games.plump import GAME
from netgame.games.plump.bits import CARD_AT, EVERY_CARD, pack, whole_suit
from netgame.games.plump.bot import by_rule_of_thumb
from netgame.games.plump.cards import DECK, suit_of
from netgame.games.plump.guesses import Guesses, deal_unseen, guess, voids
from netgame.games.plump.playout import Playout
from netgame.games.plump.tactics import Tactics
from tests.games.plump.helpers import cards_in, dealt, play, random_moves

THINKING = pytest.mark.parametrize("level", ["normal", "hard"])
HOUSE = {"lead": "first-bidder", "must_trump": False, "hook": False, "scoring": "oh-hell"}


def choice(match, level, seed=0):
    return GAME.bot(level, seed).choose(match.view(match.to_move[0]))


@THINKING
@pytest.mark.parametrize(("players", "options"), [(2, {}), (3, HOUSE), (5, {"trump": "none"})])
def test_bots_play_legally_and_alike_for_a_seed(level, players, options):
    match = GAME.start(players, {"cards": 3, "deals": "down", **options}, seed=5)
    for seat, _ in random_moves(match, 5):
        assert choice(match, level, 7) == choice(match, level, 7) in match.legal(seat)


@THINKING
def test_nobody_bids_zero_with_the_ace_of_trumps(level):
    rng = random.Random(0)
    for size in (2, 3, 5, 10):
        low = sorted((card for card in DECK if card[1] != "H"), key=lambda card: DECK.index(card) % 13)
        mine = [*low[: size - 1], "AH"]
        rest = rng.sample([card for card in DECK if card not in [*mine, "9H"]], 3 * size)
        hands = [" ".join(hand) for hand in (rest[::3], rest[1::3], rest[2::3], mine)]
        # The second bidding forbids 1, the bid that this hand would like.
        for bids in ("0 0 0", f"{size - 1} 0 0"):
            assert choice(dealt(hands, "9H", bids), level) != "bid 0"


@THINKING
def test_zero_is_bid_with_the_ace_of_trumps_when_nothing_else_is_legal(level):
    match = GAME.start(2, {"cards": 2}, decks=[["AS", "2S", "KS", "3S", "9H"], ["2C", "AH", "9H"]])
    play(match, "2 1 AS 2S KS 3S 0")
    assert match.view(0)["hand"] == ["AH"]
    assert choice(match, level) == "bid 0"


@THINKING
def test_bids_follow_the_strength_of_the_hand(level):
    others = ["5C 6C 7C", "5D 6D 7D"]
    assert choice(dealt(["AH KH QH", *others], "9H"), level) == "bid 3"
    assert choice(dealt(["2C 2D 2S", *others], "9H"), level) == "bid 0"


@THINKING
@pytest.mark.parametrize(("bid", "card"), [(0, "9S"), (1, "AS")])
def test_the_last_to_play_takes_the_trick_only_if_it_is_needed(level, bid, card):
    match = dealt(["TS 4D 5D", "2S 6D 7D", "9S AS 2C"], "9H", f"2 2 {bid} TS 2S")
    assert choice(match, level) == card


@pytest.mark.parametrize(
    ("hands", "moves", "solved"),
    [
        # The ace will take a trick anyway, so the small trump must take this one.
        (["AC 2D", "5H AH"], "2 2 AC", {"5H": SAFE, "AH": OPEN}),
        # It will take the one trick that is needed, so this one must go.
        (["TS 2D 3D", "AH KS 2S"], "3 1 TS", {"2S": OPEN, "KS": LOST}),
        # With the ace turned up or gone, the king is just as sure.
        (["AH TS 2D 3D", "2H KH KS 2S"], "4 1 AH 2H TS", {"2S": OPEN, "KS": LOST}),
        # A sure trump that is needed is not thrown under a higher one.
        (["AH 2D", "KH 2H"], "2 1 AH", {"2H": SAFE, "KH": OPEN}),
        # Nobody can beat the suit that the rival has shown to lack, along with trumps.
        (["AS 3S 6C", "2D 3D 4D"], "1 0 AS 2D", {"3S": LOST, "6C": OPEN}),
    ],
)
def test_the_normal_bot_counts_its_sure_tricks(hands, moves, solved):
    match = dealt(hands, "9H", moves)
    assert verdicts(match.view(match.to_move[0])) == solved
    assert choice(match, "normal") == max(solved, key=solved.get)


def test_a_long_hand_ducks_while_its_top_trumps_cover_the_bid():
    assert choice(dealt(["TS 2D 3D 4D 5D", "KH QH KS 2S 2C"], "AH", "5 2 TS"), "normal") == "2S"


@pytest.mark.parametrize(("must_trump", "lacks"), [(True, {"S", "H"}), (False, {"S"})])
def test_a_discard_shows_no_trumps_only_under_the_duty_to_trump(must_trump, lacks):
    match = dealt(["AS 2S 3H", "2H KH 4C", "AC 5C 5D"], "9H", "2 1 1 AS 2H AC", must_trump=must_trump)
    assert voids(match.view(0)) == [set(), {"S"}, lacks]


@pytest.mark.parametrize("seed", range(4))
def test_guessed_hands_agree_with_all_that_was_seen_even_with_one_card_undealt(seed):
    match = GAME.start(5, seed=seed)
    for seat, _ in random_moves(match, seed):
        view = match.view(seat)
        if view["deal"]:
            break
        hands = deal_unseen(view, 20, np.random.default_rng(seed)).tolist()
        assert hands[seat] == [pack(view["hand"])] * 20
        for other in set(range(5)) - {seat}:
            barred = pack(cards_in(view)) | sum(map(whole_suit, voids(view)[other]))
            assert not pack(match.view(other)["hand"]) & barred
            assert {(hand.bit_count(), hand & barred) for hand in hands[other]} == {(view["hand_sizes"][other], 0)}
        assert {np.bitwise_or.reduce(table) == sum(table) for table in zip(*hands, strict=True)} == {True}


def test_every_unseen_card_is_about_as_likely_as_any_other():
    view = GAME.start(4, seed=1).view(0)
    hands = deal_unseen(view, 4000, np.random.default_rng(1))[2]
    unseen = EVERY_CARD ^ pack(cards_in(view))
    shares = [(hands >> place & 1).mean() for place in CARD_AT if unseen >> place & 1]
    assert shares == pytest.approx([10 / 41] * 41, abs=0.03)


def test_a_high_bid_suggests_a_strong_hand():
    def strength(bid):
        view = dealt(["2C 3C 4C 5C", "2D 3D 4D 5D", "2S 3S 4S 5S"], "9H", bid).view(1)
        tactics = Tactics(view)
        return tactics.strength(guess(view, tactics, 500, np.random.default_rng(0)).hands[0]).mean()

    assert strength("3") > strength("0") + 0.5


@pytest.mark.parametrize(("players", "options"), [(2, {}), (5, {}), (4, HOUSE), (3, {"trump": "none"})])
def test_a_playout_of_the_true_hands_ends_as_the_real_deal_does_by_the_rules_of_thumb(players, options):
    for seed in range(3):
        match, foreseen = GAME.start(players, {"cards": 7, **options}, seed), []
        while not match.view(None)["sheet"]:
            seat, move = match.to_move[0], choice(match, "normal")
            view = match.view(seat)
            if view["phase"] == "playing":
                move = by_rule_of_thumb(view, Tactics(view), view["legal"], view["bids"][seat] - view["taken"][seat])
            ace = f"A{suit_of(view['trump_card'])}"
            # Only the real bot refuses to bid zero with the ace, so its holder must have bid.
            waiting = [other for other, bid in enumerate(view["bids"]) if bid is None and other != seat]
            if len(view["hand"]) in (7, 3) and all(ace not in match.view(o)["hand"] for o in waiting):
                hands = np.array([[pack(match.view(other)["hand"])] for other in range(players)])
                truth = Guesses(hands, np.zeros(hands.shape, bool))
                bids, taken = Playout(view, Tactics(view), truth, [move], np.random.default_rng(0)).run()
                foreseen.append([bids[:, 0].tolist(), taken[:, 0].tolist()])
            match.play(seat, move)
        row = match.view(None)["sheet"][0]
        assert foreseen == [[row["bids"], row["taken"]]] * max(len(foreseen), players)


@THINKING
def test_thinking_beats_chance(level):
    totals = np.zeros(3)
    for seed in range(4):
        match = GAME.start(3, {"cards": 5, "deals": "down"}, seed)
        bots = [GAME.bot(each, seed) for each in (level, "easy", "easy")]
        while match.to_move:
            seat = match.to_move[0]
            match.play(seat, bots[seat].choose(match.view(seat)))
        totals += match.scores
    assert totals[0] > 1.5 * totals[1:].mean()


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(
    ("hands", "moves"),
    [
        (["AH AS", "2H 3C"], "2 1"),
        (["KH QH AS AD", "2H 3C 4C 5C", "2D 3D 4D 5D"], "4 1 1"),
        (["AH KS 9H", "2H 3H 3C"], "3 1"),
    ],
)
def test_a_bot_that_needs_every_trick_draws_trumps_before_it_cashes_side_winners(level, hands, moves):
    view = dealt(hands, "7H", moves).view(0)
    assert GAME.bot(level, 1).choose(view)[1] == "H"
    assert GAME.hint(view).reason.startswith("Trumps go first")
