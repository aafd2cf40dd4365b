import re

import pytest

from netgame import games
from netgame.games.table import TableGame
from netgame.protocol.rows import Standing
from netgame.server.party.party import Preset
from netgame.server.telnet import lists
from tests.server.telnet.terminals import Lan

TABLE_GAMES = [game for game in map(games.load, games.NAMES) if isinstance(game, TableGame)]


@pytest.fixture
def duel():
    ann, bo = Lan().log_in("Ann", "Bo")
    ann.type("#ask Bo")
    bo.type("#yes")
    return ann, bo


def win(x, o):
    for player, square in zip((x, o, x, o, x), "14253", strict=True):
        player.type(f"#{square}")


def test_an_accepted_invitation_goes_straight_to_the_board_with_the_inviter_as_x(duel):
    ann, bo = (player.lines() for player in duel)
    board = ["Ann (X) against Bo (O)", "- - -", "- - -", "- - -"]
    assert ann[-5:] == [*board, "Your turn: put an X on a free square. [60 s]"]
    assert bo[-5:] == [*board, "Waiting for Ann (X). [60 s]"]
    assert not [line for line in ann + bo if "#start" in line or "#ready" in line]


def test_everyone_is_shown_each_move_once(duel):
    ann, bo = duel
    ann.type("#1")
    bo.type(" 3 ")
    assert bo.lines() == [
        *("", "Bo puts an O on 3.", "Ann (X) against Bo (O)"),
        *("X - O", "- - -", "- - -", "Waiting for Ann (X). [60 s]"),
    ]
    assert ann.lines().count("X - O") == 1
    assert bo.type("#show").lines()[:3] == ["", "Ann (X) against Bo (O)", "X - O"]


def test_a_refused_move_says_why_and_the_turn_stays(duel):
    ann, bo = duel
    assert "not your turn" in bo.type("#1").text()
    ann.type("#1")
    assert "taken" in bo.type("#1").text()
    assert "out of range" in bo.type("#0").text()
    assert "#help" in bo.type("#dance").text()
    assert "X O -" in bo.type("#2").lines()


def test_another_round_needs_both_and_swaps_the_sides(duel):
    ann, bo = duel
    win(ann, bo)
    assert bo.text().endswith(
        "Ann wins! Final scores: 1. Ann 1 +2 party points 2. Bo 0 Another round? Type #yes or #no."
    )
    assert ann.text().count("You win!") == 1
    assert ann.type("#yes").lines()[-1] == "Waiting for Bo to agree."
    assert bo.lines()[-1] == "Ann wants to play again."
    assert "Bo (X) against Ann (O)" in bo.type("#yes").lines()
    win(bo, ann)
    assert ann.type("#no").lines() == ["You left the room."]
    assert bo.text().endswith("You are in the lobby.")
    assert bo.type("#who").lines() == ["Ann (1/0/1)", "Bo (1/0/1)"]


@pytest.mark.parametrize("line", ["#reset", "#quit"])
def test_leaving_gives_the_other_side_the_match(duel, line):
    ann, bo = duel
    ann.type(line)
    told = bo.text()
    assert "Ann left the match. You win!" in told
    assert "Another round" not in told
    assert "1. Bo 0 1/0/0 1. Ann 0 0/0/1" in bo.type("#rank").text()


def test_extra_time_shows_the_clock_without_the_board_and_a_time_out_is_told(duel):
    ann, bo = duel
    bo.lines()
    ann.type("#time")
    assert bo.lines() == ["Ann asked for two extra minutes.", "Waiting for Ann (X). [180 s]"]
    assert "have had your two extra minutes" in ann.type("#time").text()
    ann.lan.wait(180)
    assert re.match(r"Ann ran out of time.*Ann puts an X on \d.*Your turn", bo.text())


def test_guessing_by_halves_ends_without_scores_or_an_offer():
    (ann,) = Lan().log_in("Ann")
    told = ann.type("#allein").text()
    assert "#start" not in told
    for tries in range(1, 8):
        low, high = map(int, re.search(r"from (\d+) to (\d+)", told).groups())
        told = ann.type("#" * (tries % 2) + str((low + high) // 2)).text()
        if "is right" in told:
            break
    assert told.endswith(f"found it in {tries} tries. Type #new guess to play again, or #reset to go to the lobby.")
    assert ann.type("#who").lines() == ["Ann (0/0/0)"]


@pytest.fixture
def after_a_game_rooms_match():
    """Ann has won, Bo has left, and the result is still on show."""
    game = games.load("tictactoe")
    lan = Lan(preset=Preset(game, game.configure(), 2, 120))
    ann, bo = lan.log_in("Ann", "Bo")
    win(ann, bo)
    assert "Another round?" in ann.text()
    bo.type("#no")
    return lan, ann


def test_the_offer_of_another_round_outlives_a_change_of_players(after_a_game_rooms_match):
    lan, ann = after_a_game_rooms_match
    (cy,) = lan.log_in("Cy")
    assert "Ann (you, host, ready)" in ann.type("#yes").text()
    assert "=== TicTacToe ===" in cy.type("#ready").lines()


def test_a_countdown_does_not_wait_for_players_who_already_sit(after_a_game_rooms_match):
    lan, ann = after_a_game_rooms_match
    lan.log_in("Cy")
    assert ann.lines()[-1] == "Starts in 15 s."


def test_a_countdown_that_is_cut_short_is_told_again():
    game = games.load("plump")
    ann, bo = Lan(preset=Preset(game, game.configure(), 4, 120)).log_in("Ann", "Bo")
    bo.type("#ready")
    assert ann.lines()[-1] == "Starts in 30 s, or when 4 sit."


def test_yes_answers_an_invitation_before_the_offer_of_another_round():
    ann, bo = Lan().log_in("Ann", "Bo")
    ann.type("#allein")
    while ann.view["to_move"]:
        ann.type(games.load("guess").bot("hard").choose(ann.view))
    bo.type("#ask Ann")
    assert "Bo (X) against Ann (O)" in ann.type("#yes").lines()


@pytest.mark.parametrize("game", TABLE_GAMES, ids=lambda game: game.name)
def test_every_table_game_can_be_typed_to_its_end_with_each_event_told_once(game):
    lan = Lan()
    (player,) = lan.log_in("日" * 20)
    player.type(f"#new {game.name} " + " ".join(f"{key}={value}" for key, value in game.demo_options.items()))
    if game.usual_players > 1:
        for _ in range(game.usual_players - 1):
            player.type("#bot")
        player.type("#start")
    told, events = player.text(), {}
    for _ in range(2000):
        events |= {event["n"]: event for event in player.view["events"]}
        if not player.view["to_move"]:
            break
        if player.view["legal"]:
            player.type(game.bot(seed=1).choose(player.view))
        else:
            lan.wait(0.5)
        told += player.text()
    assert player.view["winners"]
    assert ("Another round?" in told) == game.ranked
    names, told = player.dialect._screen.table.names, told.replace(" ", "")
    story = [game.tell(event, names).replace(" ", "") for event in events.values()]
    assert {line: told.count(line) for line in story} == {line: story.count(line) for line in story}


def test_the_podium_has_the_best_three_who_have_points():
    rows = [Standing(name, points, 1, 0, 0) for name, points in (("Ann", 9), ("Bo", 5), ("Cy", 2), ("Di", 1))]
    drawn = [line.split() for line in lists.standings(rows)]
    edge = "+" + "-" * 20 + "+"
    assert drawn[:3] == [["Ann"], ["Bo", edge], [edge, "|", "1", "|", "Cy"]]
    assert drawn[-1] == ["4.", "Di", "1", "1/0/0"]
    assert len(lists.standings([Standing("Ann", 0, 0, 0, 1)])) == 2


def test_the_host_goes_back_to_the_options_or_ends_the_match_as_it_stands(duel):
    ann, bo = duel
    assert "Ann has gone back to the options." in ann.type("#back").text()
    ann.type("#start")
    for terminal, square in zip((ann, bo, ann, bo), "1425", strict=True):
        terminal.type(square)
    assert "Only the room's host" in bo.type("#end").text()
    assert "and so finishes last. Bo wins! Final" in ann.type("#end").text()
