import pytest

from tests.client.window.test_screens import start_arena, steers

# Neither has its buttons and sticks where an Xbox pad has them.
SQUARE = "a:b2,b:b1,x:b3,y:b0,dpleft:b6,dpright:b7,dpup:b4,dpdown:b5,leftx:a3,lefty:a4,lefttrigger:a0,rightshoulder:b13"
HAT = "a:b1,b:b2,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,leftx:a0,lefty:a1"
LEFT, RIGHT, UP = -30000, 30000, 1


@pytest.mark.parametrize(
    ("mapping", "back", "up", "choose"),
    [(SQUARE, 1, ("Button", 4), 2), (HAT, 2, ("Hat", 0, UP), 1), ("", 1, ("Hat", 0, UP), 0)],
    ids=["cross as buttons", "cross as a hat", "not in SDL's list"],
)
def test_a_pad_works_menus_by_its_own_buttons(desk, plug_in, mapping, back, up, choose):
    pad = plug_in(mapping)
    start_arena(desk)
    pad.tap("Button", back)
    pad.tap(*up)
    pad.tap("Button", choose)
    assert desk.screen == "Lobby"


def test_only_the_mapped_stick_and_cross_steer(desk, plug_in):
    pad = plug_in(SQUARE)
    start_arena(desk, seats=2)
    pad.set("Axis", 0, LEFT)
    pad.set("Button", 13, 1)
    assert steers(desk) == [0, 0]
    pad.set("Axis", 3, RIGHT)
    assert steers(desk) == [0, 1]
    pad.tap("Button", 7)
    assert steers(desk) == [0, 1]


@pytest.mark.parametrize("mapping", [HAT, ""])
def test_pads_keep_their_seats_through_unplugging_and_return(desk, plug_in, mapping):
    first, second = plug_in(mapping), plug_in(mapping)
    start_arena(desk, seats=2)
    first.set("Axis", 0, LEFT)
    second.set("Axis", 0, RIGHT)
    assert steers(desk) == [1, -1]
    first.unplug()
    assert steers(desk) == [1, 0]
    second.set("Axis", 0, 0)
    assert steers(desk) == [0, 0]
    first.plug_in()
    first.set("Axis", 0, RIGHT)
    second.set("Axis", 0, LEFT)
    assert steers(desk) == [-1, 1]


def test_different_pads_may_return_in_any_order(desk, plug_in):
    first, second = plug_in(HAT), plug_in()
    start_arena(desk, seats=2)
    for act in (first.unplug, second.unplug, second.plug_in):
        act()
    second.set("Axis", 0, LEFT)
    assert steers(desk) == [-1, 0]


def test_a_spare_pad_stands_in_until_the_first_is_back(desk, plug_in):
    first = plug_in(HAT)
    start_arena(desk, seats=2)
    first.unplug()
    spare = plug_in()
    spare.set("Axis", 0, LEFT)
    assert steers(desk) == [0, -1]
    first.plug_in()
    assert steers(desk) == [0, 0]
    spare.set("Axis", 0, RIGHT)
    first.set("Axis", 0, LEFT)
    assert steers(desk) == [1, -1]


def test_both_keys_or_a_pads_first_button_boost_each_of_six_seats(desk, plug_in):
    def dashing():
        desk.run(0.05)
        arena = desk.guest.arena
        return [arena.lines[seat].speed > arena.status.speed for seat in desk.guest.seats]

    pad = plug_in(HAT)
    start_arena(desk, seats=6, boost=True)
    pad.set("Axis", 0, LEFT)
    pad.set("Button", 1, 1)
    assert dashing() == [False] * 5 + [True]
    for key in ("left", "right", *"advbklzx"):
        desk.down(key)
    assert dashing() == [True] * 6
    pad.set("Button", 1, 0)
    assert dashing() == [True] * 5 + [False] and steers(desk)[-1] == -1
