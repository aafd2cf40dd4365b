"""How many frames arrive whole while the kernel drops UDP. Linux: it needs root and nftables."""

from collections.abc import Iterator

from tests.commands.programs import report
from tests.lan import NETGAME, Lan

GOALS = {5: "99.5%", 20: "95%", 100: "playable"}


def worst(percent: int, seconds: float) -> str:
    with Lan() as lan:
        host, *guests = hosts = [lan.host(f"10.1.0.{number}/24") for number in (1, 2, 3)]
        for each in hosts:
            each.lose_udp(percent)
        flags = ("--no-discovery", "--in-memory", "--game", "kurve", "--players", "8")
        host.start(*NETGAME, "server", *flags).stdout.readline()
        bots = (*NETGAME, "bots", "10.1.0.1", "--game", "kurve", "--count", "4", "--seconds", str(seconds), "--json")
        reports = [report(process) for process in [guest.start(*bots) for guest in guests]]
    found = min(reports, key=lambda each: each["current_frames"])
    return f"{found['current_frames']:.1%}, over {found['transport'].upper()}"


def rows(scale: float = 1) -> Iterator[tuple[str, str, str]]:
    for percent, goal in GOALS.items():
        yield f"Current frames with {percent}% of UDP lost", worst(percent, max(30 * scale, 8)), goal
