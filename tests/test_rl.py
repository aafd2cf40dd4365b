import random
import re
from pathlib import Path

import pytest

from netgame import games

pytest.importorskip("pettingzoo", reason="needs the extra rl")

from pettingzoo.test import api_test, parallel_api_test, seed_test
from pettingzoo.utils import aec_to_parallel

from netgame import rl

# PettingZoo advises against observations that are dicts or all zeros, but for its own games, which it lists by name.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SETUPS = [
    ("kurve", 3, {"powerups": True}),
    ("kurve", 1, {}),
    ("tron", 2, {}),
    ("tron", 4, {"teams": 2}),
    ("plump", 3, {"cards": 3}),
    ("millebornes", 2, {"target": 0, "trip": 700}),
    ("millebornes", 4, {"target": 0, "teams": True}),
    ("tictactoe", 2, {}),
]
each_setup = pytest.mark.parametrize(("game", "players", "options"), SETUPS)


@each_setup
def test_pettingzoos_own_tests_pass(game, players, options):
    api_test(rl.env(game, players, options), num_cycles=100)
    seed_test(lambda: rl.env(game, players, options), num_cycles=30)


@pytest.mark.parametrize(("game", "mode"), [("kurve", "gems"), ("tron", "hill")])
def test_where_the_crashed_come_back_an_episode_is_the_minute_and_the_goal_is_observed(game, mode):
    env = aec_to_parallel(rl.env(game, 2, {"mode": mode, "boost": True}, ticks=60, cell=20))
    (seen, _), earned, steps = env.reset(seed=2), 0, 0
    arena, actions = env.unwrapped.match.arena, env.action_space("player_0").n
    x, y, *_ = (arena.gems or arena.hills)[0]
    assert seen["player_0"]["observation"][y // 20, x // 20, 4] and actions == (4 if game == "kurve" else 3)
    while env.agents:
        seen, rewards, *_ = env.step(dict.fromkeys(env.agents, steps % actions))
        assert env.observation_space("player_0").contains(seen["player_0"])
        earned, steps = earned + rewards["player_0"], steps + 1
    assert (steps, earned) == (60, env.unwrapped.match.scores[0])


def test_an_arena_can_be_stepped_in_parallel():
    parallel_api_test(aec_to_parallel(rl.env("tron", 3)), num_cycles=200)


def episode(env, seed, pick):
    env.reset(seed=seed)
    earned = dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, _, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        earned[agent] += reward
        env.step(None if terminated else pick(agent, observation))
    return list(earned.values())


@pytest.mark.parametrize(("game", "players", "options"), SETUPS[4:])
def test_a_table_is_the_engines_match_and_its_mask_is_the_legal_moves(game, players, options):
    env, twin = rl.env(game, players, options), games.load(game).start(players, options, seed=3)
    bot = games.load(game).bot("normal", 1)

    def pick(agent, observation):
        seat, moves = env.possible_agents.index(agent), env.unwrapped.moves(agent)
        assert {move for move, on in zip(moves, observation["action_mask"], strict=True) if on} == set(twin.legal(seat))
        twin.play(seat, move := bot.choose(twin.view(seat)))
        return moves.index(move)

    earned = episode(env, 3, pick)
    win = len({twin.side(seat) for seat in twin.winners}) == 1
    assert twin.winners and earned == [win if seat in twin.winners else -1 for seat in range(players)]


@pytest.mark.parametrize(("game", "players", "options"), SETUPS[:4])
def test_an_arenas_rewards_add_up_to_the_rounds_points(game, players, options):
    env, rng = rl.env(game, players, options), random.Random(1)
    earned = episode(env, 3, lambda *_: rng.choice([0] * 10 + [1, 2]))
    assert earned == env.unwrapped.match.scores and any(earned)


def test_each_agent_sees_its_own_head_first_and_a_turn_in_tron_is_one_turn():
    env = aec_to_parallel(rl.env("tron"))
    env.reset(seed=1)
    before = env.unwrapped.match.arena.heads
    seen = env.step({"player_0": 0, "player_1": 2})[0]["player_1"]
    heads = env.unwrapped.match.arena.heads
    assert [(heads[seat].heading - before[seat].heading) % 360 for seat in (0, 1)] == [0, 90]
    for plane, row, head in ((1, 0, heads[1]), (2, 1, heads[0])):
        assert [list(axis) for axis in seen["observation"][..., plane].nonzero()] == [[head.y // 10], [head.x // 10]]
        assert seen["heads"][row, 0] == pytest.approx(head.x / env.unwrapped.match.arena.bounds[2])


def test_an_illegal_action_loses_at_a_table():
    assert episode(rl.env("tictactoe"), 1, lambda *_: 4) == [0, -1]


def test_it_renders_an_arena_as_pixels_and_a_table_as_text():
    arena, table = rl.env("kurve", render_mode="rgb_array"), rl.env("plump", render_mode="ansi")
    for env in (arena, table):
        env.reset(seed=1)
    assert arena.render().shape[2] == 3 and "Deal 1 of 20" in table.render()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: rl.env("guess"), "no environment"),
        (lambda: rl.env("plump", 9), "2 to 5 players"),
        (lambda: rl.env("tron", ticks=0), "ticks must be"),
        (lambda: rl.env("tron", cell=0), "cell must be"),
        (lambda: rl.env("tron", render_mode="human"), "rgb_array"),
        (lambda: episode(rl.env("tron"), 1, lambda *_: -1), "from 0 to 2"),
    ],
)
def test_a_wrong_argument_is_named(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_the_manuals_example_runs_to_the_end_of_its_match():
    page = (Path(__file__).parents[1] / "docs" / "bots.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(from netgame import rl.*?)```", page, re.S)[1], names)
    assert names["env"].unwrapped.match.winners
