"""A real window steered over a poor link, read from its pixels. Linux: it needs root, Xvfb, libXtst and xdotool."""

import json
import statistics
import sys
from collections import defaultdict
from collections.abc import Iterator

from benchmarks.figures import percentile
from benchmarks.radio import radio
from netgame.testing.poor_link import PARTY_WIFI, Conditions

Row = tuple[str, str, str]
Figures = dict[str, list[float]]
LINKS = {"perfect": Conditions(), "party Wi-Fi": PARTY_WIFI, "three times as bad": PARTY_WIFI.times(3)}
_FREEZE_SECONDS = 0.05


def measure(conditions: Conditions, game: str, seconds: float, encrypted: bool = True) -> Figures:
    with radio(conditions) as (host, guest):
        probe = (sys.executable, "-m", "benchmarks.steering_probe", guest.namespace, game, str(seconds))
        printed = host.run(*probe, "netgame" if encrypted else "benchmarks.plain", timeout=120 + 5 * seconds)
    return defaultdict(list, json.loads(printed.splitlines()[-1]))  # pygame may have greeted first.


def key_to_pixel(tron: Figures) -> str:
    took = tron["key to pixel"]
    return f"{statistics.median(took) * 1000:.0f} ms, {percentile(took, 0.95) * 1000:.0f} ms ({len(took)} turns)"


def freezes(tron: Figures) -> str:
    return f"{sum(still > _FREEZE_SECONDS for still in tron['still']) / sum(tron['still']) * 60:.0f}"


def _on_time(tron: Figures, kurve: Figures) -> str:
    keys = tron["on time"] + kurve["on time"]
    return f"{statistics.fmean(keys):.1%} of {len(keys)}"


def _lead(tron: Figures) -> str:
    return f"{statistics.median(tron['lead']) * 1000:.0f} ms ({max(tron['lead']) * 1000:.0f})"


def rows(scale: float = 1) -> Iterator[Row]:
    runs = [(measure(link, "tron", 12 * scale), measure(link, "kurve", 6 * scale)) for link in LINKS.values()]
    for what, figure, goal in (
        ("Key to pixel: median, p95", lambda tron, _: key_to_pixel(tron), "party Wi-Fi's p95 within 10 ms of perfect"),
        ("Freezes over 50 ms, a minute", lambda tron, _: freezes(tron), "no more on party Wi-Fi than on perfect"),
        ("Keys that count on the tick at which they were shown", _on_time, "98% on party Wi-Fi"),
        ("Lead over the server: median (highest second)", lambda tron, _: _lead(tron), "33 ms; 120 ms on party Wi-Fi"),
        (
            "A rival's drawn Kurve head from its true place, p95",
            lambda _, kurve: f"{percentile(kurve['rival'], 0.95):.1f} units",
            "7 units on party Wi-Fi",
        ),
    ):
        yield what, "; ".join(f"{name} {figure(*run)}" for name, run in zip(LINKS, runs, strict=True)), goal
