"""What every table game must do. A game is tested just by being listed in `games.NAMES`."""

import pickle
import random
from functools import cache

import msgpack
import pytest

from netgame import games
from netgame.games.contract import LEVELS
from netgame.games.table import TableGame

GAMES = [game for game in map(games.load, games.NAMES) if isinstance(game, TableGame)]
TABLES = [(game, players) for game in GAMES for players in range(game.min_players, game.max_players + 1)]
JUNK = ["", " ", "nonsense", "-1", "101", "1.5", "²", "1 1", "9" * 5000, "\x1b[2J", "bid", "discard", None, 1, b"1"]
MOST_MOVES = 20_000

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
each_table = pytest.mark.parametrize("game, players", TABLES, ids=lambda value: getattr(value, "name", value))


def views(match):
    return [match.view(seat) for seat in (*range(match.players), None)]


@cache
def random_play(game, players, short):
    """A finished match from seed 1, and its moves. `short` takes the demo's options."""
    match, rng, moves = game.start(players, game.demo_options if short else None, seed=1), random.Random(players), []
    while match.to_move and len(moves) < MOST_MOVES:
        seat = rng.choice(match.to_move)
        moves.append((seat, rng.choice(match.legal(seat))))
        match.play(*moves[-1])
    return match, moves


def positions(game, players, most=None):
    """The short match at its start, its end and between: after every move, or at about `most` even steps."""
    match, moves = game.start(players, game.demo_options, seed=1), random_play(game, players, True)[1]
    for step, move in enumerate(moves):
        if not most or step % (1 + len(moves) // most) == 0:
            yield match
        match.play(*move)
    yield match


@each_table
def test_random_play_ends_with_the_best_score_winning(game, players):
    match, _ = random_play(game, players, False)
    assert match.to_move == ()
    assert len(match.scores) == players
    best = min(match.scores) if game.lowest_wins else max(match.scores)
    assert match.winners == tuple(seat for seat, score in enumerate(match.scores) if score == best)


@each_table
def test_seats_have_distinct_legal_moves_exactly_while_they_are_to_move(game, players):
    assert game.start(players, seed=1).to_move == (0,)
    for match in positions(game, players):
        assert bool(match.winners) != bool(match.to_move)
        assert match.view(None)["legal"] == []
        for seat in range(players):
            legal, timeouts = match.legal(seat), match.timeout_moves(seat)
            assert len(set(legal)) == len(legal)
            assert bool(legal) == bool(timeouts) == (seat in match.to_move)
            assert set(timeouts) <= set(legal)
            assert match.view(seat)["legal"] == legal


@each_table
def test_each_legal_move_is_accepted_also_as_people_type_it(game, players):
    names = [f"Player{seat}" for seat in range(players)]
    for match in positions(game, players, most=6):
        for seat in match.to_move:
            before = match.view(seat)
            for move in match.legal(seat):
                exact, typed = match.copy(), match.copy()
                exact.play(seat, move)
                typed.play(seat, game.read_move(f" {move.swapcase()} ", before, names))
                assert typed.view(seat) == exact.view(seat) != before


@each_table
def test_each_other_move_is_refused_with_a_reason_and_changes_nothing(game, players):
    known = sorted({move for _, move in random_play(game, players, False)[1]})
    for match in positions(game, players, most=12):
        before = pickle.dumps(match)
        for seat in (*range(-1, players + 1), None):
            legal = match.legal(seat)
            for move in known + JUNK if legal else known[:1] + match.legal(min(match.to_move, default=0)):
                if move not in legal:
                    with pytest.raises(games.IllegalMove, match=r"^[A-Z].{9,200}\.$"):
                        match.play(seat, move)
        assert pickle.dumps(match) == before


@each_table
def test_views_survive_msgpack(game, players):
    for sent in map(views, positions(game, players)):
        assert msgpack.unpackb(msgpack.packb(sent)) == sent


@each_table
def test_a_view_shares_nothing_with_the_match(game, players):
    def wreck(value):
        if isinstance(value, list | dict):
            for part in value.values() if isinstance(value, dict) else value:
                wreck(part)
            value.clear()

    for match in positions(game, players, most=10):
        before = msgpack.packb(views(match))
        wreck(views(match))
        assert msgpack.packb(views(match)) == before


@each_table
def test_a_copy_plays_on_alike_and_leaves_its_original_alone(game, players):
    played, moves = random_play(game, players, True)
    match = game.start(players, game.demo_options, seed=1)
    for step, move in enumerate(moves):
        if step % (1 + len(moves) // 4) == 0:
            before, twin = pickle.dumps(match), match.copy()
            for later in moves[step:]:
                twin.play(*later)
            assert (views(twin), twin.dealer.dealt) == (views(played), played.dealer.dealt)
            assert pickle.dumps(match) == before
            sent = pickle.loads(before)
            for later in moves[step:]:
                sent.play(*later)
            assert views(sent) == views(played)
        match.play(*move)


@each_table
def test_an_imagined_match_shows_the_view_that_it_was_made_from_and_plays_on(game, players):
    rng = random.Random(1)
    for step, match in enumerate(positions(game, players, most=30)):
        for view in views(match):
            before = msgpack.packb(view)
            imagined = game.imagine(view, seed=step)
            assert imagined.view(view["seat"]) == view and imagined.view(None) == match.view(None)
        while imagined.to_move and step % 8 == 0:
            imagined.play(seat := rng.choice(imagined.to_move), rng.choice(imagined.legal(seat)))
        assert msgpack.packb(view) == before


@each_game
def test_an_imagined_match_follows_from_the_view_and_the_seed_alone(game):
    for match in positions(game, game.usual_players, most=10):
        view = match.view(0)
        elsewhere = game.imagine(view, seed=1)
        assert views(game.imagine(elsewhere.view(0), seed=2)) == views(game.imagine(view, seed=2))
    for wrong in (None, match, {}, {"game": game.name}, view | {"game": "chess"}):
        with pytest.raises(ValueError, match=f"a whole view of {game.title}"):
            game.imagine(wrong)


@each_table
def test_the_same_seed_or_the_dealt_decks_give_the_same_match(game, players):
    played, moves = random_play(game, players, players > game.usual_players)
    same_seed = game.start(players, played.options, seed=1)
    same_decks = game.start(players, played.options, seed=2, decks=played.dealer.dealt)
    for step, move in enumerate(moves):
        if step % (1 + len(moves) // 20) == 0:
            assert views(same_seed) == views(same_decks)
        same_seed.play(*move)
        same_decks.play(*move)
    assert views(same_seed) == views(same_decks) == views(played)


@each_table
@pytest.mark.parametrize("level", LEVELS)
def test_bots_finish_a_match_with_legal_moves_from_a_sent_view(game, players, level):
    match = game.start(players, game.demo_options, seed=3)
    for step in range(MOST_MOVES):
        if not match.to_move:
            break
        seat = match.to_move[0]
        move = game.bot(level, seed=step).choose(msgpack.unpackb(msgpack.packb(match.view(seat))))
        assert move in match.legal(seat)
        match.play(seat, move)
    assert match.winners


@each_table
def test_every_seat_and_a_spectator_can_read_the_table_in_80_columns(game, players):
    names, told = [letter * 20 for letter in "ABCDEF"[:players]], 0

    def check(match):
        for view in views(match):
            lines = game.picture(view, names)
            assert lines
            assert not [line for line in lines if len(line) > 80 or not line.isascii() or not line.isprintable()]
            assert game.status(view, names).endswith((".", "!"))

    for match in positions(game, players, most=40):
        check(match)
    check(random_play(game, players, False)[0])
    for match in positions(game, players):
        for event in match.view(None)["events"]:
            if event["n"] > told:
                assert event["n"] == told + 1
                assert game.tell(event, names).endswith((".", "!"))
                told += 1
    assert told


@each_game
def test_a_wrong_player_count_names_the_range(game):
    for players in (game.min_players - 1, game.max_players + 1, "2", None):
        with pytest.raises(ValueError, match=rf"(exactly|{game.min_players} to) {game.max_players} player"):
            game.start(players)


@each_game
def test_options_take_text_and_a_wrong_one_names_the_range(game):
    as_text = {option.key: str(option.default) for option in game.options}
    assert game.start(game.usual_players, as_text).options == game.start(game.usual_players).options
    as_floats = {option.key: float(option.default) for option in game.options if type(option.default) is int}
    assert game.start(game.usual_players, as_floats).options == game.start(game.usual_players).options
    with pytest.raises(ValueError, match="key to its value"):
        game.start(game.usual_players, ["pace=0"])
    with pytest.raises(ValueError, match="no option 'colour'"):
        game.start(game.usual_players, {"colour": "red"})
    for option in game.options:
        for value in ("nonsense", -1, 10**9):
            with pytest.raises(ValueError, match=f"{option.key} must be {option.range}"):
                game.start(game.usual_players, {option.key: value})


@each_game
def test_every_table_can_do_without_its_clock_and_its_pauses(game):
    options = game.start(game.usual_players, {"turn_seconds": "0", "pace": "0"}).options
    assert (options["turn_seconds"], options["pace"]) == (0, 0)


@each_game
def test_a_wrong_level_deck_or_seat_is_a_value_error(game):
    with pytest.raises(ValueError, match="easy, normal, hard"):
        game.bot("godlike")
    with pytest.raises(ValueError, match="Impossible deck"):
        game.start(game.usual_players, decks=[["joker"]])
    for decks in ("AS", ["AS"], iter([["AS"]]), 5):
        with pytest.raises(ValueError, match="one list of cards per deal"):
            game.start(game.usual_players, decks=decks)
    match = game.start(game.usual_players, seed=1)
    with pytest.raises(ValueError, match=f"from 0 to {game.usual_players - 1}"):
        match.view(game.usual_players)
    with pytest.raises(ValueError, match="no legal move"):
        game.bot().choose(match.view(None))
