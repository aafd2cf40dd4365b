"""Whether the link picks the winner: two equal bot clients on a real server, one of them behind a seeded poor link.

It runs on the supplied clock, so its figures do not depend on the machine.
"""

from collections import Counter
from collections.abc import Iterator

from benchmarks.figures import share_won
from netgame import games, testing
from netgame.client.bots.autopilot import Autopilot
from netgame.games.arena.line import RATE
from netgame.poor_link import PARTY_WIFI, Conditions
from netgame.protocol.updates import Scoreboard

Row = tuple[str, str, str]
LINKS = {"party Wi-Fi": (PARTY_WIFI, 400), "three times as bad": (PARTY_WIFI.times(3), 100)}


def duel(game: str, conditions: Conditions, rounds: int) -> str:
    with testing.Server() as server:
        cable = server.client("Cable")
        wireless = server._client_at(f"127.0.0.1:{server._port_behind(conditions)}", "Wireless")
        cable.create(game, {"target": 1000})
        wireless.join(cable.room.name)
        cable.start()
        pilots = [Autopilot(client._guest, "normal", seed) for seed, client in enumerate((cable, wireless))]
        winners: dict[int, str] = {}
        in_time: dict[tuple[int, int], bool] = {}
        while rounds + 1 not in winners:
            server.advance(1 / RATE)
            for pilot in pilots:
                for update in pilot.guest.take_news():
                    if isinstance(update, Scoreboard):
                        winners[update.round] = "".join(update.winners)
                pilot.step()
            if (arena := cable.arena) and (hand := arena.notice.hands.get(1)):
                in_time[arena.round, hand.named] = hand.heard <= hand.named
    wins = Counter(winners[number] for number in range(1, rounds + 1))
    return (
        f"{share_won(wins['Wireless'], rounds)} of {rounds} rounds, with {wins['']} drawn; "
        f"{sum(in_time.values()) / len(in_time):.1%} of its {len(in_time)} keys in time"
    )


def rows(scale: float = 1) -> Iterator[Row]:
    for name, (conditions, rounds) in LINKS.items():
        for game in ("kurve", "tron"):
            what = f"{games.load(game).title}: a normal bot on {name} beats one on a perfect link"
            yield what, duel(game, conditions, max(round(rounds * scale), 2)), "45%" if conditions == PARTY_WIFI else ""
