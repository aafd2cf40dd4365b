import random
from dataclasses import replace

import pygame
import pytest

from netgame.client.forecast import Sent
from netgame.client.tick_clock import Moment
from netgame.client.window.boards.arena import names, powers
from netgame.client.window.boards.arena.layer import TrailLayer
from netgame.client.window.boards.arena.markers import Markers
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.games.arena import pages, powerups
from netgame.games.arena.keys import LEFT, RIGHT
from netgame.games.arena.line import FINE, Line
from netgame.games.arena.status import Crash, Effect, Power
from netgame.games.arena.view import Arena
from netgame.protocol.datagrams import read_datagram
from netgame.protocol.snapshots import Assembler, Encoder
from tests.client.window.looks import pixels
from tests.client.window.rounds import Viewer, played

ROUNDS = {"kurve": ("kurve", 16, 800), "tron": ("tron", 16, 1000)}


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    """So that a short round has several."""
    monkeypatch.setattr(pages, "PAGE_BYTES", 400)


def cold(name, players, snapshot, size=(640, 360)):
    return pixels(Viewer(name, players, size).draw(snapshot))


def scene_of(snapshot):
    arena = Arena()
    arena.show(snapshot.key, snapshot.pages)
    return arena


def all_powers_round(monkeypatch):
    monkeypatch.setattr(powerups, "MOST_PICKUPS", 12)
    # More often than the option allows, so that a few rounds have them all.
    begin = powerups.PowerUps.__init__
    monkeypatch.setattr(powerups.PowerUps, "__init__", lambda self, rng, powers, _: begin(self, rng, powers, 0.15))
    for seed in (6, 12, *range(20)):  # The first two have them all, for as long as the bots steer as they do.
        yield from played("kurve", 12, 500, seed, powerups=True)[170:]


@pytest.mark.parametrize("name", ROUNDS)
def test_one_snapshot_draws_the_same_pixels_as_all_of_them(name):
    _, players, _ = ROUNDS[name]
    snapshots, viewer, frames = played(*ROUNDS[name], level="easy"), Viewer(name, players), set()
    for snapshot in snapshots[170:]:
        frame = viewer.draw(snapshot)
        if snapshot.serial % 97 == 0 or snapshot is snapshots[-1]:
            assert pixels(frame) == cold(name, players, snapshot)
            frames.add(pixels(frame))
    assert len(frames) > 6
    assert len(snapshots[-1].pages) > 1
    assert name != "tron" or viewer.state.arena.status.faded(viewer.state.arena.tick)


@pytest.mark.parametrize("name", ROUNDS)
def test_a_link_that_drops_repeats_and_reorders_draws_the_same_pixels(name):
    _, players, _ = ROUNDS[name]
    snapshots, rng, encoder = played(*ROUNDS[name], level="easy"), random.Random(5), Encoder()
    arrivals = []
    for snapshot in snapshots:
        for datagram in encoder.next(snapshot.key, snapshot.pages[:-1], snapshot.pages[-1]):
            copies = rng.choices((0, 1, 2), (3, 5, 2))[0]
            arrivals += [(snapshot.serial + rng.uniform(0, 8), datagram) for _ in range(copies)]
    viewer, assembler, serials, compared = Viewer(name, players), Assembler(1, 1), [], []
    for _, datagram in sorted(arrivals):
        if got := assembler.add(read_datagram(datagram)):
            frame = viewer.draw(got)
            serials.append(got.serial)
            if len(serials) % 30 == 0:
                assert pixels(frame) == cold(name, players, snapshots[got.serial - 1])
                compared.append(len(got.pages))
    assert serials == sorted(set(serials)) and len(serials) < len(snapshots) * 0.8
    assert max(compared) > 1


@pytest.mark.parametrize("name", ROUNDS)
def test_a_frame_drawn_ahead_equals_a_cold_redraw_from_the_same_snapshot_clock_and_keys(name):
    _, players, _ = ROUNDS[name]
    viewer, rng, compared = Viewer(name, players), random.Random(3), 0
    for snapshot in played(*ROUNDS[name], level="easy")[170::3]:
        tick, fresh = snapshot.serial - 181, Viewer(name, players)
        moment = Moment(tick + 7 + rng.uniform(0, 15), 7)
        sent = {seat: Sent(0, [(tick + rng.randint(-2, 9), rng.choice((LEFT, RIGHT)))]) for seat in range(6)}
        for state in (viewer.state, fresh.state):
            state.moment, state.sent = moment, sent
        frame = viewer.draw(snapshot)
        if snapshot.serial % 14 == 0 and viewer.state.arena.status.ended is None:
            assert pixels(frame) == pixels(fresh.draw(snapshot)) != cold(name, players, snapshot)
            compared += 1
    assert compared > 8


def test_the_layer_equals_a_cold_redraw_with_every_power_up_on(monkeypatch):
    viewer, seen, epochs = Viewer("kurve", 12), set(), set()
    for count, snapshot in enumerate(all_powers_round(monkeypatch)):
        frame = viewer.draw(snapshot)
        seen |= {effect.power for effect in viewer.state.arena.status.effects}
        epochs.add(snapshot.key.epoch)
        if count % 41 == 0:
            assert pixels(frame) == cold("kurve", 12, snapshot)
            if len(seen) == len(Power) - 1 and len(epochs) > 1:
                break
    assert seen | {Power.CLEAR} == set(Power) and len(epochs) > 1


def test_a_resized_window_and_a_step_back_in_time_are_drawn_afresh():
    snapshots, viewer = played(*ROUNDS["kurve"], level="easy"), Viewer("kurve", 16)
    viewer.draw(snapshots[600])
    viewer.ui.use(pygame.Surface((800, 500), 0, 32))
    assert pixels(viewer.draw(snapshots[601])) == cold("kurve", 16, snapshots[601], (800, 500))
    assert pixels(viewer.draw(snapshots[400])) == cold("kurve", 16, snapshots[400], (800, 500))


def test_what_is_deadly_is_drawn_in_full_colour_and_the_rest_is_dark():
    arena = scene_of(played("kurve", 1, 200)[-1])
    width, height = arena.status.width, arena.status.height
    trails = TrailLayer()
    trails.update(arena, (width, height), {0: (255, 0, 0)})
    layer = trails.surface
    discs = [(pygame.Vector2(x, y), w / 2) for x, y, w in arena.discs(0)]
    rng, kinds = random.Random(1), set()
    for centre, _ in discs * 5:
        x, y = (int(part + rng.uniform(-9, 9)) for part in centre)
        depth = max(radius - other.distance_to((x + 0.5, y + 0.5)) for other, radius in discs)
        if abs(depth) > 0.75 and 0 <= x < width and 0 <= y < height:
            kinds.add(depth > 0)
            assert layer.get_at((x, y)).r >= 254 if depth > 0 else layer.get_at((x, y)).r < 100
    assert kinds == {True, False}


def test_the_head_stays_visible_in_a_gap():
    snapshots = played("kurve", 1, 400)
    in_gap = [snapshot for snapshot in snapshots[180:] if scene_of(snapshot).lines[0].gap]
    viewer = Viewer("kurve", 1, (1280, 720))
    frame, arena = viewer.draw(in_gap[10]), viewer.state.arena
    layer, line = viewer.board._layer.surface, arena.lines[0]
    scale = layer.get_width() / arena.status.width / FINE
    spot = (int(line.x * scale), int(line.y * scale))
    corner = viewer.ui.underlay.rect
    assert max(layer.get_at(spot)[:3]) < 60
    assert min(frame.get_at((corner.x + spot[0], corner.y + spot[1]))[:3]) > 180


@pytest.mark.parametrize("size", [(300, 300), (1100, 1100)])
def test_a_line_that_fades_leaves_its_neighbours_glow_whole_on_every_side(size):
    colours = dict(enumerate(theme.PLAYERS))
    for apart in range(8, 40, 3):
        arena, warm, fresh = Arena(), TrailLayer(), TrailLayer()
        for seat, (x, y) in enumerate([(0, 0), (apart, 0), (-apart, 0), (0, apart), (0, -apart)]):
            arena.lines[seat] = Line(seat, (500 + x) * FINE, (500 + y) * FINE, 0, 16)
            arena.lines[seat].step()
        arena.status = replace(arena.status, fade=10, crashes=(Crash(0, 0, 500, 500, 0),))
        warm.update(arena, size, colours)
        before, arena.tick = pixels(warm.surface), 10
        for layer in (warm, fresh):
            layer.update(arena, size, colours)
        assert before != pixels(warm.surface) == pixels(fresh.surface)


def test_closed_walls_cover_the_trace_of_a_faded_line():
    snapshots = played(*ROUNDS["tron"], level="easy")
    snapshot = next(s for s in snapshots[180::6] if (arena := scene_of(s)).status.faded(arena.tick))
    viewer, arena = Viewer("tron", 16), scene_of(snapshot)
    faded = arena.status.faded(arena.tick)
    arena.status = replace(arena.status, wall=arena.status.width * 2 // 5)
    arena.lines = {seat: arena.lines[seat] for seat in faded}
    arena.status = replace(arena.status, crashes=tuple(c for c in arena.status.crashes if c.seat in faded))
    viewer.state.arena, arena.show = arena, lambda *_: None
    field = viewer.draw(snapshot).subsurface(viewer.ui.underlay.rect)
    wall = field.get_at((0, 0))
    field.fill(wall, viewer.board._layer.open.inflate(6, 6))
    assert pixels(field) == bytes(wall[:3]) * field.get_width() * field.get_height()


def test_every_seat_and_power_up_can_be_told_apart():
    assert len(set(theme.PLAYERS)) == len(set(theme.SYMBOLS)) == 32
    assert (
        len({pixels(theme.font(20).render(symbol, True, theme.TEXT, theme.GROUND)) for symbol in theme.SYMBOLS}) == 32
    )
    badges = set()
    for power in Power:
        canvas = Canvas(pygame.Surface((1280, 720)))
        powers.badge(canvas, power, (50, 50), 20)
        badges.add(pixels(canvas.surface.subsurface(0, 0, 100, 100)))
    assert len(badges) == 11


@pytest.mark.parametrize("name", ROUNDS)
def test_no_name_covers_a_head_or_another_name_at_the_start(name, monkeypatch):
    monkeypatch.setattr(pages, "PAGE_BYTES", 1160)
    viewer = Viewer(name, 32, (1280, 720))
    for seed in range(10):
        arena = scene_of(played(name, 32, -179, seed)[0])
        box = Box(0, 0, 942, 664).fit(arena.status.width / arena.status.height)
        field, scale = viewer.ui.rect(box), viewer.ui.scale
        spots = Markers(viewer.ui, field, arena, Moment(arena.tick), viewer.state.seats).spots(arena.alive, {0: "← →"})
        sprites = names.introduce(spots, tuple(field), scale)
        labels = [label.get_rect(topleft=place) for label, place in sprites[64:]]  # An arrow is two sprites.
        taken = [part for spot in spots for part in names.kept_clear(spot, scale)] + labels
        assert len(labels) == 32 and all(map(field.contains, labels))
        assert [label for label in labels if len(label.collidelistall(taken)) > 1] == []


@pytest.mark.parametrize("name", ROUNDS)
def test_names_follow_their_seats_in_the_countdown_and_go_when_the_heads_move(name):
    def field(viewer, snapshot, tick):
        viewer.state.moment = Moment(tick)
        return pixels(viewer.draw(snapshot).subsurface(viewer.ui.underlay.rect))

    snapshot, ann, bob = played(name, 2, 1)[175], Viewer(name, 2, names="AC"), Viewer(name, 2, names="BC")
    assert field(ann, snapshot, -2) != field(bob, snapshot, -2)
    assert field(ann, snapshot, 0.5) == field(bob, snapshot, 0.5)
    plain, bob.state.mine = field(bob, snapshot, -2), {1: "A D"}
    keyed, bob.state.mine = field(bob, snapshot, -2), {1: "J L"}
    assert len({plain, keyed, field(bob, snapshot, -2)}) == 3


def under(powers, mine):
    """The field and the whole frame, with those effects on seat 0."""
    viewer, snapshot = Viewer("kurve", 2, (1280, 720)), played("kurve", 2, 90)[-1]
    arena, viewer.state.mine = viewer.state.arena, mine
    viewer.state.room.options["powerups"] = True
    arena.show(snapshot.key, snapshot.pages)
    effects = tuple(Effect(power, 1, 0, 300) for power in powers)
    arena.status, arena.show = replace(arena.status, effects=effects), lambda *_: None
    frame = viewer.draw(snapshot)
    return pixels(frame.subsurface(viewer.ui.underlay.rect)), pixels(frame)


def test_your_own_badges_stand_beside_the_field():
    fast, thick = under([Power.OTHERS_FASTER], {0: "A D"}), under([Power.OTHERS_THICKER], {0: "A D"})
    assert fast[0] == thick[0] and fast[1] != thick[1]
    assert under([Power.OTHERS_REVERSED], {}) == under([Power.OTHERS_FASTER], {})


def test_your_own_head_says_when_its_keys_are_swapped():
    for count, swapped in ((1, True), (2, False)):
        fields = (under([power] * count, {0: "A D"})[0] for power in (Power.OTHERS_REVERSED, Power.OTHERS_FASTER))
        assert (len(set(fields)) == 2) == swapped


def test_no_power_ups_word_covers_another_or_a_badge_or_leaves_the_field(monkeypatch):
    canvas, field, words = Canvas(pygame.Surface((1280, 720))), Box(0, 0, 400, 200), []

    def note(word, centre, size, colour):
        words.append(canvas.rect(Box.around(centre, canvas.measure(word, size), size)))

    monkeypatch.setattr(canvas, "glyph", note)
    places = [(20, 186), (200, 90), (232, 96), (196, 124), (384, 16)]
    powers.captions(canvas, field, list(zip(list(Power)[4:], places, strict=False)), 14)
    badges = [canvas.rect(Box.around(place, 28, 28)) for place in places]
    assert len(words) == 5 and all(map(canvas.rect(field).contains, words))
    assert all(len(word.collidelistall(words + badges)) == 1 for word in words)
