import sys

import pytest

from tests.lan import Lan

TELL = "from netgame.server.addresses import guest_addresses; print(*guest_addresses(''))"


@pytest.mark.slow
def test_an_adapter_whose_cable_is_out_is_not_offered():
    with Lan() as lan:
        laptop = lan.host()
        laptop.ip("link add eth0 up type veth peer name socket", "address add 10.1.0.1/24 dev eth0")
        lan.plug(laptop, "wlan0", "10.2.0.1/24")
        assert laptop.run(sys.executable, "-c", f"import time; time.sleep(1.5); {TELL}").split() == ["10.2.0.1"]
