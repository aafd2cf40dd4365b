"""The words beside the link light."""

from netgame.client.guest import Guest
from netgame.protocol import signal

_LEAST_STALL = 0.03
"""Seconds. Shorter ones are nothing to speak of."""


def describe_link(guest: Guest) -> tuple[str, str | None]:
    """The words, and the grade that everyone else is shown too."""
    link, room = guest.link, guest.room
    if link.pings.usual is None or not link.online:
        return "", None
    parts = [f"ping {link.pings.usual * 1000:.0f} ms"]
    if link.stall >= _LEAST_STALL:
        parts.append(f"stalls {round(link.stall * 1000, -1):.0f} ms")
    if room and room.state == "playing" and guest.history and not guest.finished:
        if guest.prediction.clock.is_silent(link.clock()):
            return "no signal", signal.BAD
        parts.append(f"loss {link.receiver.loss}%" if link.receiver.transport == "udp" else "no UDP, using TCP")
    told = next((player.link for player in guest.players if player.name == guest.name), signal.GOOD)
    return " · ".join(parts), signal.grade(link.delay, link.receiver.loss, told)
