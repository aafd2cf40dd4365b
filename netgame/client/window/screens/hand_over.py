"""The dialogs of a hand-over, for the host who goes home and for the guest who takes over."""

from collections.abc import Callable
from functools import partial

from netgame.client.guest import Guest
from netgame.client.window.screens.base import Window
from netgame.client.window.ui.dialogs import Choice, Dialog
from netgame.client.window.visit import Visit
from netgame.protocol import requests, updates
from netgame.protocol.codes import Stage


def heirs(guest: Guest) -> list[str]:
    return [player.name for player in guest.players if player.can_host and player.name != guest.name]


def ask_whom(window: Window, visit: Visit) -> None:
    names = heirs(visit.guest)
    if not names:
        text = "Nobody here can take over. It takes a guest who plays in the window of netgame 1.1 or later."
        window.ask(Dialog("Hand the party over", [text]))
        return
    text = (
        "Their computer becomes the server, and everyone follows with their seats, the standings and the cup. "
        "It will hold every hand, so pick someone you trust, and who is staying."
    )
    choices: list[Choice] = [(name, partial(visit.send, requests.HandOver(name))) for name in names]
    window.ask(Dialog("Who takes over as host?", [text], [*choices, ("Cancel", None)]))


def progress(visit: Visit, news: updates.HandOver) -> Dialog:
    call_off = ("Call it off", partial(visit.send, requests.HandOver()))
    decline = partial(visit.send, requests.TakeOver(False))
    if news.host == visit.guest.name and news.stage == Stage.ASKED:
        text = f"{news.heir} has a minute to answer. Someone who is steering sees the question only on a break."
        return Dialog("Waiting for an answer", [text], [call_off, ("Play on meanwhile", None)], default=1)
    if news.host == visit.guest.name:
        text = f"The party is moving to {news.heir}'s computer. Keep this one on until everyone has followed."
        return Dialog("Handing over…", [text], [call_off, ("Wait", None)], default=1)
    if news.stage == Stage.ASKED:
        text = (
            f"{news.host} is going home, and asks you to host the party. This window then has to stay open for "
            "everyone to play on. Parties that you have hosted yourself are not touched."
        )
        return Dialog("Will you take over?", [text], [("Take over", visit.hosting.agree), ("No", decline)], default=1)
    text = "The party is moving to your computer. If your firewall asks about Python or netgame, allow it."
    return Dialog("Taking over…", [text], [("Call it off", decline), ("Wait", None)], default=1)


def relieved(visit: Visit, leave: Callable[[], None]) -> Dialog:
    hosting = visit.hosting

    def choose(then: Callable[[], None] | None) -> None:
        hosting.relieved_by = ""
        if then:
            then()

    choices = [("Go home", partial(choose, leave)), ("Stay as a guest", partial(choose, None))]
    text = "The party no longer needs this computer."
    return Dialog(f"{hosting.relieved_by} is the host now", [text], choices, default=1)
