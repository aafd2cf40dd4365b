"""Brawl: points for each rival who crashes into your line."""

from netgame.games.arena.modes.base import Mode
from netgame.games.arena.round import Round
from netgame.games.arena.status import Crash

TRAP, CRASH = 3, 1


class Brawl(Mode):
    name = "brawl"
    title = "Brawl"
    line = "Cut them off. The crashed come back."
    goal = "Trap them", f"Score {TRAP} for each rival who hits your line. A crash of your own costs {CRASH}."
    details = ("Nobody scores for a head-on crash, or for a team-mate. Your points in a round never fall below 0.",)

    @staticmethod
    def ground(players: int) -> float:
        """Return less than other modes do, and far less for two or three, who would seldom meet each other's lines."""
        return 0.55 * players + min(max(players, 2), 4)

    def crashed(self, round: Round, crash: Crash, trapper: int | None) -> None:
        round.score(crash.seat, -CRASH)
        if trapper is not None:
            round.score(trapper, TRAP * round.stake)
