from collections import Counter
from functools import cache

import pytest

from netgame import games

GAME = games.load("tictactoe")
NAMES = ["Ann", "Bo"]


def after(moves):
    match = GAME.start(2)
    for move in moves:
        match.play(match.to_move[0], move)
    return match


@cache
def tree():
    """For each position, a match that stands there and how the games from it end."""
    found = {}

    def walk(moves):
        match = after(moves)
        board = tuple(match.view(None)["board"])
        if board not in found:
            legal = [move for seat in match.to_move for move in match.legal(seat)]
            endings = sum((walk(moves + move) for move in legal), Counter()) or Counter([match.winners])
            found[board] = match, endings
        return found[board][1]

    walk("")
    return found


def test_the_tree_has_the_known_positions_and_games():
    _, endings = tree()[("",) * 9]
    assert len(tree()) == 5_478
    assert endings == {(0,): 131_184, (1,): 77_904, (0, 1): 46_080}
    assert endings.total() == 255_168


class EveryChoice:
    """Stands in for a bot's random numbers, to learn every square that it might pick."""

    def choice(self, squares):
        self.squares = squares
        return squares[0]


def endings_against_everything(level, bot_seat):
    rng = EveryChoice()
    bot = GAME._bot(level, rng)

    @cache
    def walk(board):
        match, _ = tree()[board]
        if match.winners:
            return {match.winners}
        (seat,) = match.to_move
        squares = list(map(int, match.legal(seat)))
        if seat == bot_seat:
            bot.choose(match.view(seat))
            squares = rng.squares
        return set().union(*(walk((*board[: at - 1], "XO"[seat], *board[at:])) for at in squares))

    return walk(("",) * 9)


@pytest.mark.parametrize("seat", [0, 1])
def test_the_hard_bot_loses_no_game_and_the_normal_bot_can_be_beaten(seat):
    assert endings_against_everything("hard", seat) == {(seat,), (0, 1)}
    assert endings_against_everything("normal", seat) == {(0,), (1,), (0, 1)}


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize("moves, best", [("1425", "3"), ("152", "3")], ids=["wins before it blocks", "blocks"])
def test_a_bot_sees_a_line_of_two(level, moves, best):
    view = after(moves).view(len(moves) % 2)
    assert {GAME.bot(level, seed).choose(view) for seed in range(20)} == {best}


def test_three_in_a_line_score_one_and_the_view_names_the_line():
    match = after("132547")
    assert (match.winners, match.scores, match.view(None)["line"]) == ((1,), [0, 1], [3, 5, 7])
    assert GAME.status(match.view(0), NAMES) == "Bo wins with three in a line."


def test_a_full_board_is_a_draw():
    match = after("123546879")
    assert (match.winners, match.scores, match.view(None)["line"]) == ((0, 1), [0, 0], [])
    assert "draw" in GAME.status(match.view(0), NAMES)


@pytest.mark.parametrize(
    "seat, move, reason",
    [(0, "1", "not your turn"), (1, "5", "taken by X"), (1, "10", "range"), (1, "x", "not a square")],
)
def test_a_refusal_says_which_rule_forbids_the_move(seat, move, reason):
    with pytest.raises(games.IllegalMove, match=reason):
        after("5").play(seat, move)


def test_the_picture_is_the_players_and_three_plain_lines():
    assert GAME.picture(after("135").view(0), NAMES) == ["Ann (X) against Bo (O)", "X - O", "- X -", "- - -"]
