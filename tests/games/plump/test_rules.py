import pytest

from netgame import games
from netgame.games.plump import GAME, refusal
from netgame.games.plump.cards import DECK
from tests.games.plump.helpers import dealt, play, random_moves

# Hearts are trump. Seat 1 has no spades but a trump, and seat 2 has neither.
THREE = (["AS 2S 3H", "2H KH 4C", "AC 5C 5D"], "9H")


@pytest.mark.parametrize(
    ("players", "options", "named"),
    [(1, {}, "2 to 5"), (6, {}, "2 to 5"), (4, {"cards": 1}, "2 to 10"), (4, {"cards": "11"}, "2 to 10")],
)
def test_bad_settings_name_the_range(players, options, named):
    with pytest.raises(ValueError, match=named):
        games.load("plump").start(players, options)


@pytest.mark.parametrize("top", [["AS", "as"], ["10H", "TH"], ["1S"]])
def test_an_impossible_deck_is_refused(top):
    with pytest.raises(ValueError, match="Impossible deck"):
        GAME.start(2, decks=[top])


@pytest.mark.parametrize(("deals", "sizes"), [("down-up", [3, 2, 1, 1, 2, 3]), ("down", [3, 2, 1])])
@pytest.mark.parametrize("players", [2, 5])
def test_hands_shrink_and_grow_while_the_dealer_moves_on_and_bids_last(players, deals, sizes):
    match = GAME.start(players, {"cards": 3, "deals": deals}, seed=1)
    bids = []
    for seat, move in random_moves(match, 1):
        view = match.view(seat)
        if move.startswith("bid"):
            bids.append((seat, len(view["hand"]), view["dealer"]))
    assert bids == [
        ((deal + step) % players, size, (deal - 1) % players)
        for deal, size in enumerate(sizes)
        for step in range(players)
    ]
    assert [row["size"] for row in match.view(None)["sheet"]] == match.view(None)["deal_sizes"] == sizes


def test_cards_are_dealt_singly_from_the_first_bidder_and_the_next_is_turned_up():
    match = GAME.start(2, {"cards": 2}, decks=[["2s", "3s", "10c", "4s", "AH"], ["5D", "6D", "7D"]])
    assert [match.view(seat)["hand"] for seat in (0, 1)] == [["TC", "2S"], ["3S", "4S"]]
    assert match.view(None)["trump_card"] == "AH"
    play(match, "0 0 2S 3S 4S 10c")
    assert [match.view(seat)["hand"] for seat in (0, 1)] == [["6D"], ["5D"]]
    assert match.view(None)["trump_card"] == "7D"


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("", "bid 4", "cannot bid more than 3"),
        ("", "bid -1", "lowest bid is 0"),
        ("", "bid two", "not a bid"),
        ("", "bid ²", "not a bid"),
        ("", "AS", "until all have bid"),
        ("1 1", "bid 1", "add up to the 3 tricks"),
        ("2 1 1", "bid 1", "bidding is over"),
        ("2 1 1", "", "not a card"),
        ("2 1 1", "KS", "do not hold the king of spades"),
        ("2 1 1 3H", "4C", "follow suit: hearts"),
        ("2 1 1 AS", "4C", "no spades, so you must play a trump"),
    ],
)
def test_each_illegal_move_has_its_own_reason_and_changes_nothing(before, move, reason):
    match = dealt(*THREE, before)
    seat = match.to_move[0]
    view = match.view(seat)
    with pytest.raises(games.IllegalMove, match=reason) as refused:
        match.play(seat, move)
    assert match.view(seat) == view
    assert refusal(view, move) == str(refused.value)


def test_a_view_alone_tells_every_refusal():
    match = GAME.start(3, {"cards": 4}, seed=2)
    candidates = [*DECK, *(f"bid {bid}" for bid in range(6))]
    for seat, move in random_moves(match, 2):
        view = match.view(seat)
        assert [each for each in candidates if refusal(view, each) is None] == view["legal"]
        assert refusal(view, f" {move.upper()} ") is None
        assert refusal(match.view((seat + 1) % 3), move) == "It is not your turn."
    assert refusal(match.view(0), "AS") == "The match is over."


@pytest.mark.parametrize(
    ("bids", "hook", "forbidden"),
    [
        ("1 1", True, 1),
        ("3 0", True, 0),
        ("0 0", True, 3),
        ("2 2", True, None),
        ("1 1", False, None),
        ("1", True, None),
    ],
)
def test_only_the_last_bidder_may_not_make_the_bids_add_up(bids, hook, forbidden):
    match = dealt(*THREE, bids, hook=hook)
    assert match.view(None)["forbidden_bid"] == forbidden
    assert match.legal(match.to_move[0]) == [f"bid {bid}" for bid in range(4) if bid != forbidden]


@pytest.mark.parametrize(("bids", "leader"), [("0 2 0", 1), ("1 1 2", 2), ("0 2 2", 1), ("0 0 0", 0)])
def test_the_earliest_of_the_highest_bidders_leads(bids, leader):
    assert dealt(*THREE, bids).to_move == (leader,)
    assert dealt(*THREE, bids, lead="first-bidder").to_move == (0,)


def test_a_tie_for_the_lead_goes_by_the_order_of_bidding_and_not_of_seats():
    match = dealt(["2S 3S", "4S 5S", "6S 7S"], "9H", "0 0 0 2S 4S 6S 7S 3S 5S")
    assert play(match, "0 1 1").view(None)["bids"] == [1, 0, 1]
    assert match.to_move == (2,)


def test_whoever_cannot_follow_must_trump_unless_the_house_says_otherwise():
    assert dealt(*THREE, "2 1 1 AS").legal(1) == ["2H", "KH"]
    assert dealt(*THREE, "2 1 1 AS 2H").legal(2) == ["5C", "AC", "5D"]
    assert dealt(*THREE, "2 1 1 AS", must_trump=False).legal(1) == ["4C", "2H", "KH"]


def test_there_is_no_duty_to_beat_a_trump_but_still_one_to_play_under_it():
    hands = ["AS 2S 3S", "9H 4C 5C", "2H AH 5D"]
    assert dealt(hands, "8H", "2 1 1 AS 9H").legal(2) == ["2H", "AH"]


def test_the_lowest_trump_beats_an_ace_and_its_player_leads_any_card():
    match = dealt(*THREE, "2 1 1 AS 2H AC")
    assert match.view(None)["taken"] == [0, 1, 0]
    assert match.legal(1) == ["4C", "KH"]


def test_without_trump_only_the_suit_led_can_win():
    match = dealt(*THREE, "2 1 1 2S", trump="none")
    assert match.legal(1) == ["4C", "2H", "KH"]
    assert play(match, "KH AC").to_move == (0,)
    assert match.view(None)["trump_card"] is None


@pytest.mark.parametrize(
    ("bids", "scoring", "scores"),
    [("2 1", "plump", [12, 0]), ("1 0", "plump", [0, 5]), ("2 1", "oh-hell", [12, 0]), ("1 0", "oh-hell", [2, 10])],
)
def test_an_exact_bid_scores_and_a_miss_is_a_plump(bids, scoring, scores):
    match = dealt(["AS KS", "2S 3S"], "9H", f"{bids} AS 2S KS", scoring=scoring)
    assert match.scores == [0, 0]
    assert play(match, "3S").scores == scores


@pytest.mark.parametrize(("last_deal", "winners"), [("0 0", (1,)), ("1 1", (0,))])
def test_the_highest_total_wins(last_deal, winners):
    decks = [["AS", "2S", "KS", "3S", "9H"], ["2C", "AC", "9H"]]
    match = play(GAME.start(2, {"cards": 2, "deals": "down"}, decks=decks), "0 1 2S AS KS 3S")
    assert match.winners == ()
    assert play(match, f"{last_deal} 2C AC").winners == winners
    assert match.to_move == ()


def test_equal_totals_share_the_win():
    decks = [["AS", "2S", "KS", "3S", "9H"], ["AC", "2C", "9H"]]
    match = play(GAME.start(2, {"cards": 2, "deals": "down"}, decks=decks), "0 0 AS 2S KS 3S 0 0 AC 2C")
    assert (match.scores, match.winners) == ([5, 5], (0, 1))


def test_a_trick_pauses_and_a_deal_pauses_longer():
    match = dealt(["AS KS", "2S 3S"], "9H")
    assert [play(match, move).pause for move in ["2", "1", "AS", "2S", "KS", "3S", "0"]] == [0, 0, 0, 1, 0, 4, 0]
