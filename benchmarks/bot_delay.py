"""What a link's delay costs a bot that turns on exact ticks, with and without `netgame bots --bot`'s look ahead.

Time is supplied, so the figures do not depend on the machine.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.baselines import tron
from netgame import games, testing
from netgame.client import Client
from netgame.client.bots.file_pilot import FilePilot
from netgame.duel.bot_process import BotProcess
from netgame.testing.poor_link import PARTY_WIFI, Conditions

_BASELINE = Path(tron.__file__)
_Driver = Callable[[Client, BotProcess], Callable[[], None]]


def _ahead(client: Client, file: BotProcess) -> Callable[[], None]:
    return FilePilot(client._guest, "easy", file, patience=None).step


def _as_it_comes(client: Client, file: BotProcess) -> Callable[[], None]:
    bot, seen = tron.Bot(), set()

    def step() -> None:
        if (arena := client.arena) and (arena.round, arena.tick) not in seen:
            seen.add((arena.round, arena.tick))
            if word := bot.choose(arena, 0):
                client.steer(word)

    return step


def _score(link: Conditions, driver: _Driver, rounds: int) -> str:
    with testing.Server() as server, closing(BotProcess(_BASELINE, games.load("tron"))) as file:
        client = server._client_at(f"127.0.0.1:{server._port_behind(link)}", "Baseline")
        client.create("tron", {"rounds": rounds})
        client.add_bot("normal")
        client.start()
        step = driver(client, file)
        while not client.finished:
            client.poll(1 / 60)
            step()
        scores = client.scores
    return f"{scores.pop('Baseline')}–{scores.popitem()[1]}"


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    rounds = max(round(30 * scale), 1)
    what = f"The Tron baseline against `normal` over {rounds} rounds"
    delayed = Conditions(delay=0.05)
    yield f"{what}, with no delay", _score(Conditions(), _ahead, rounds), ""
    yield f"{what}, 50 ms each way, steering by the newest snapshot", _score(delayed, _as_it_comes, rounds), ""
    yield f"{what}, 50 ms each way, as `--bot` steers", _score(delayed, _ahead, rounds), ""
    yield f"{what}, party Wi-Fi, as `--bot` steers", _score(PARTY_WIFI, _ahead, rounds), ""
