"""Keys that name their tick, from real clients to a real server over a link that is late, on the supplied clock."""

import random
import time

import pytest

from netgame.client.forecast import forecast
from netgame.client.tick_clock import Moment
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import RATE
from netgame.testing import Server
from netgame.testing.poor_link import PARTY_WIFI, Conditions


def started(client, game="kurve", tick=1, **options):
    client.create(game, {"speed": 60, "play_out": True, **options})
    client.start()
    client.wait(lambda: client.arena and client.arena.tick >= tick)
    return client


def tick_of_turn(client):
    heading = client.arena.heads[0].heading
    client.wait(lambda: client.arena.heads[0].heading != heading)
    return client.arena.tick


def test_lag_delays_both_ways():
    with Server(lag=0.1) as server:
        ann = started(server.client("Ann"), "tron", 10)
        seen = ann.arena.tick
        ann.steer("left")
        assert tick_of_turn(ann) == seen + 12
        assert ann._link.pings.usual == pytest.approx(0.2) and ann._link.receiver.transport == "udp"


def test_lag_works_by_the_real_clock_too():
    with Server(lag=0.03, realtime=True) as server:
        ann, began = server.client("Ann"), time.perf_counter()
        ann.say("hello")
        assert time.perf_counter() - began >= 0.06


@pytest.mark.parametrize("lag", [-1, 2, float("nan"), "0.1"])
def test_a_lag_out_of_range_is_refused(lag):
    with pytest.raises(ValueError, match="lag must be from 0 to 1"):
        Server(lag=lag)


@pytest.mark.parametrize("lag", [0, 0.05, 0.15])
def test_a_programs_key_counts_at_its_tick_whatever_the_lag(lag):
    with Server(lag=lag) as server:
        ann = started(server.client("Ann"))
        at = ann.arena.tick + 25
        ann.steer("left", at=at)
        assert tick_of_turn(ann) == at


def test_a_program_may_plan_in_any_order_and_repeat_itself():
    with Server() as server:
        ann = started(server.client("Ann"))
        now, heading = ann.arena.tick, ann.arena.heads[0].heading
        ann.steer("straight", at=now + 20)
        ann.steer("right", at=now + 10)
        for at in range(now + 30, now + 55):
            ann.steer("left", at=at)
        ann.steer("straight", at=now + 40)
        ann.wait(lambda: ann.arena.tick >= now + 60)
        assert ann.arena.heads[0].heading == heading


def test_a_tick_that_is_far_off_counts_at_once_and_one_that_is_no_number_is_refused():
    with Server() as server:
        ann = started(server.client("Ann"), "tron")
        for at in (1.5, "7", True):
            with pytest.raises(ValueError, match="at must be a whole number"):
                ann.steer("left", at=at)
        seen = ann.arena.tick
        ann.steer("left", at=10**30)
        assert tick_of_turn(ann) == seen + 1


class Keyboard:
    """Six seats that weave at random. Each tick it notes where it draws them, and holds that against the server."""

    def __init__(self, server, conditions, game):
        self.server, self._random = server, random.Random(2)
        self.client = client = server._client_at(f"127.0.0.1:{server._port_behind(conditions)}", "Ann")
        self.guest, self._drawn = client._guest, {}
        client.create(game, {"speed": 60, "play_out": True, "rounds": 9})
        for _ in range(5):
            client.add_seat()
        server.client("Bo").join(client.room.name)  # So that the match goes on while we are away.
        client.start()

    def play(self, seconds):
        """Returns how many heads were drawn in their true place, and how many were not."""
        guest, outcomes = self.guest, []
        for _ in range(round(seconds * RATE)):
            self.server.advance(1 / RATE)
            guest.take_news()
            if not (arena := guest.arena):
                continue
            for seat in guest.seats:
                if self._random.random() < 0.05:
                    guest.press(seat, self._random.choice((0, LEFT, RIGHT)))
            shown = int(guest.prediction.clock.read(self.server._now).tick)
            if shown > max(arena.tick, 0) and not guest.prediction.clock.standing:
                for tip in forecast(arena, Moment(shown), guest.prediction.sent(guest.seats)):
                    self._drawn.setdefault((arena.round, shown, tip.seat), (tip.x, tip.y))
            for line in arena.alive if arena.status.ended is None else ():
                if drawn := self._drawn.pop((arena.round, arena.tick, line.seat), None):
                    outcomes.append(drawn == (line.x, line.y))
        return outcomes.count(True), outcomes.count(False)

    def interrupted(self, seconds):
        """What was drawn before the news of a pause or a drop came cannot have been right."""
        self.play(seconds)
        self._drawn.clear()


@pytest.mark.parametrize("game", ["kurve", "tron"])
def test_six_lines_are_exact_from_the_countdown_on_and_after_a_pause_and_a_bots_hand_back(game):
    with Server() as server:
        keyboard = Keyboard(server, Conditions(delay=0.05), game)
        stretches = [keyboard.play(4.5)]
        keyboard.client.pause()
        keyboard.interrupted(0.5)
        keyboard.client.pause(False)
        keyboard.interrupted(2.2)
        stretches.append(keyboard.play(1))
        server.drop(keyboard.client, 0.3)
        keyboard.interrupted(1)
        for seat in keyboard.guest.seats:
            keyboard.guest.press(seat, 0)
        keyboard.interrupted(0.2)
        stretches.append(keyboard.play(1))
        assert keyboard.client.reconnects == 1
        assert all(right > 50 and not wrong for right, wrong in stretches), stretches


def test_on_party_wifi_nearly_every_own_head_is_drawn_in_its_true_place():
    with Server() as server:
        right, wrong = Keyboard(server, PARTY_WIFI, "kurve").play(20)
        assert right > 1500 and wrong < right / 50
