import msgpack

from netgame import games

GAME = games.load("guess")


def after(secret, *guesses):
    match = GAME.start(1, decks=[[secret]])
    for guess in guesses:
        match.play(0, str(guess))
    return match


def tries(level, secret):
    match, bot = after(secret), GAME.bot(level, seed=secret)
    while match.to_move:
        match.play(0, bot.choose(match.view(0)))
    return match.scores[0]


def test_answers_narrow_the_range_and_a_wasted_guess_does_not_widen_it():
    view = after(42, 50, 25, 90, 3).view(0)
    assert [guess["answer"] for guess in view["guesses"]] == ["lower", "higher", "lower", "higher"]
    assert (view["low"], view["high"], view["tries"]) == (26, 49, 4)


def test_the_right_guess_ends_the_match_and_scores_the_count_of_tries():
    match = after(42, 50, 50, 42)
    assert (match.winners, match.scores, match.view(None)["secret"]) == ((0,), [3], 42)
    assert GAME.status(match.view(0), ["Ann"]) == "42 is right: Ann found it in 3 tries."


def test_a_view_tells_no_more_than_the_answers():
    for seat in (0, None):
        assert after(30, 50, 25).view(seat) == after(40, 50, 25).view(seat)


def test_the_seeds_draw_every_number():
    assert {GAME.start(1, seed=seed).dealer.dealt[0][0] for seed in range(1000)} == set(map(str, range(101)))


def test_endless_guessing_does_not_grow_the_view():
    shorter, longer = (len(msgpack.packb(after(42, *[1] * count).view(0))) for count in (300, 3000))
    assert shorter == longer


def test_leading_zeros_may_be_typed():
    assert [GAME.read_move(text, after(1).view(0), ["Ann"]) for text in ("007", "00", "100")] == ["7", "0", "100"]


def test_the_hard_bot_needs_seven_tries_at_most_and_fewer_than_the_normal_one():
    hard, normal = ([tries(level, secret) for secret in range(101)] for level in ("hard", "normal"))
    assert max(hard) == 7
    assert sum(hard) < sum(normal)
