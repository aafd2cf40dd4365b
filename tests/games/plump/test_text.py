from pathlib import Path

import pytest

from netgame.games.plump import GAME
from netgame.games.plump.cards import DECK
from tests.games.plump.helpers import NAMES, dealt, play, random_moves

GOLDEN = Path(__file__).with_name("playthrough.txt")


def playthrough():
    """A short match as Bo sees it. To renew the file: python -m tests.games.plump.test_text"""
    decks = [
        ["AS", "2H", "5S", "3H", "4C", "AC", "9H"],
        ["KD", "3D", "7S", "QC"],
    ]
    match, names, lines, told = GAME.start(3, {"cards": 2, "deals": "down"}, decks=decks), NAMES[:3], [], 0
    for move in ["", "2", "1", "0", "AS", "2H", "5S", "4C", "AC", "3H", "1", "0", "1", "KD", "3D", "7S"]:
        view = play(match, move).view(1)
        lines += [GAME.tell(event, names) for event in view["events"] if event["n"] > told]
        told = view["events"][-1]["n"]
        if view["legal"] or view["winners"]:
            lines += ["", *(f"    {line}".rstrip() for line in GAME.picture(view, names)), ""]
        lines.append(f"[{GAME.status(view, names)}]")
    return "\n".join(lines) + "\n"


def test_a_match_reads_as_in_the_golden_file():
    assert playthrough() == GOLDEN.read_text()


@pytest.mark.parametrize(("letter", "columns"), [("W", 1), ("漢", 2)])
def test_a_whole_match_of_five_long_names_fits_a_terminal(letter, columns):
    names = [f"{seat}{letter * 19}" for seat in range(5)]
    match = GAME.start(5, {"scoring": "oh-hell"}, seed=3)
    views = [match.view(seat) for seat, _ in random_moves(match, 3)] + [match.view(0), match.view(None)]
    for view in views[::3] + views[-2:]:
        lines = GAME.picture(view, names)
        plain = [line.replace(letter, "x" * columns) for line in lines]
        assert max(map(len, plain)) <= 80 and len(lines) <= 20
        assert all(line.isascii() for line in plain)
        assert set(view["hand"]) <= set(DECK) & {word for line in lines for word in line.split()}


def test_the_last_bidder_is_told_which_bid_is_forbidden_and_why():
    view = dealt(["AS KS", "2S 3S"], "9H", "1").view(1)
    assert GAME.status(view, NAMES) == "Your turn: bid from 0 to 2, but not 1."
    assert GAME.picture(view, NAMES)[-2:] == [
        "You may bid: 0 2",
        "The last bidder may not bid 1: the bids would add up to the 2 tricks.",
    ]


@pytest.mark.parametrize(
    ("hand", "task"),
    [("2S 2H", "follow spades"), ("2C 2H", "no spades, so play a trump"), ("2C 2D", "no spades, so play any card")],
)
def test_the_status_says_what_must_be_played(hand, task):
    assert task in GAME.status(dealt(["AS KS", hand], "9H", "2 1 AS").view(1), NAMES)


def test_a_shared_win_names_everyone():
    event = {"n": 9, "kind": "end", "winners": [0, 2], "score": 31}
    assert GAME.tell(event, NAMES) == "Ann and Cy share the win with 31 points."


def test_a_bare_number_is_a_bid_only_during_the_bidding():
    match = dealt(["AS KS", "2S 3S"], "9H")
    typed = ["2", " BID2 ", "bid 2", "2S"]
    assert [GAME.read_move(text, match.view(0), NAMES) for text in typed] == ["bid 2", "bid 2", "bid 2", "2S"]
    assert GAME.read_move("2", play(match, "2 1").view(0), NAMES) == "2"


if __name__ == "__main__":
    GOLDEN.write_text(playthrough())
