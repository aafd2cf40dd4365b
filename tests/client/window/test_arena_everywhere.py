"""A mode with boost, through the doors that players and programs use."""

from netgame.protocol import requests

PAIRS = [("left", "right"), ("a", "d"), ("v", "b"), ("k", "l"), ("z", "x"), ("o", "p")]


def test_each_of_six_at_a_keyboard_dashes_with_their_own_two_keys_and_a_program_with_a_word(desk, server):
    program = server.client("Bot")
    program.create("kurve", {"mode": "hill", "boost": True, "speed": 60})
    desk.join(opening=[requests.Join("kurve"), *[requests.AddSeat()] * 5])
    desk.wait(lambda: len(desk.guest.seats) == 6)
    program.start()
    desk.wait(lambda: desk.guest.arena and desk.guest.arena.tick > 0, step=0.5)

    def dashing():
        desk.run(0.15)
        program.poll(0)
        return [seat for seat, head in program.arena.heads.items() if head.speed > 60]

    for seat, pair in zip(desk.guest.seats, PAIRS, strict=True):
        for key in pair:
            desk.down(key)
        assert dashing() == [seat]
        for key in pair:
            desk.up(key)
    program.steer("boost")
    assert dashing() == list(program.seats) and program.arena.meter(program.seats[0]) < 1
