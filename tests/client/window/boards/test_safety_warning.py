from tests.client.window.looks import SIZES, TableRig
from tests.games.millebornes.stacked import stacked


def test_a_safety_is_discarded_only_when_asked_for_twice():
    table = TableRig("millebornes", stacked("0 -, 1 -", holding={0: "extra-tank"}), 0, SIZES[0], ["Ann", "Bo"])
    table.board._controls.hand.pick("extra-tank")
    table.press("d")
    assert not table.moves and "Extra tank scores 100" in table.refusals[0]
    table.press("d")
    assert table.moves == ["discard extra-tank"]
