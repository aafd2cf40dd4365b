"""Matches refereed in the test's own process."""

from contextlib import closing

from netgame import games
from netgame.duel.records import Contest, Entrant, Job
from netgame.duel.workers import Referee


def play_seeds(name, sources, seeds, timeout=60, budget=600, **options):
    game = games.load(name)
    entrants = [Entrant(f"bot{n}", f"bot{n}", source) for n, source in enumerate(sources)]
    contest = Contest(name, game.configure({**game.demo_options, **options}), entrants, timeout, budget)
    with closing(Referee(contest)) as referee:
        return [referee.play(Job(seed, 1, tuple(range(len(sources))))) for seed in seeds]


def play(name, *sources, seed=1, **options):
    return play_seeds(name, sources, [seed], **options)[0]


def outcomes(played):
    return [showing.outcome for showing in played.showings.values()]
