"""The benchmark's real window and real link, briefly. Its times are the benchmark's business."""

import ctypes.util
import os
import shutil

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.racing]


def test_a_real_window_steers_over_party_wifi_with_keys_that_name_their_ticks():
    if not (shutil.which("Xvfb") and shutil.which("xdotool") and ctypes.util.find_library("Xtst")):
        pytest.skip("A real window needs Xvfb, xdotool and libXtst.")
    if not os.access("/dev/net/tun", os.R_OK | os.W_OK):
        pytest.skip("The poor link needs /dev/net/tun.")
    from benchmarks import steering  # Only Linux can import it.

    figures = steering.measure(steering.PARTY_WIFI, "tron", 9)
    assert len(figures["key to pixel"]) >= 12 and len(figures["on time"]) >= 30
    assert sum(figures["on time"]) >= 0.95 * len(figures["on time"])
