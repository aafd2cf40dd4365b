"""The race: a lane for each car, with milestones and the finish."""

from netgame.client.window.boards import table_parts as parts
from netgame.client.window.boards.millebornes import dashboard, faces, motion, scenery
from netgame.client.window.boards.millebornes.layout import Lane, Layout
from netgame.client.window.boards.millebornes.scenery import ASPHALT
from netgame.client.window.boards.state import TableState
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.canvas import Canvas
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, LARGE, PANEL, SMALL, TEXT, Colour, mix
from netgame.client.window.ui import Ui
from netgame.games.millebornes.cards import DISTANCES, LONG_TRIP, SHORT_TRIP
from netgame.games.millebornes.view import CarView, MilleBornesView


class Course:
    """Turns kilometres into points across. A car's nose marks how far it has come."""

    def __init__(self, road: Box, length: float) -> None:
        self.length = length
        self.car_width = min(road.h * 1.36, road.w * 0.16, 132)
        self._start, self._finish = road.x + self.car_width + 10, road.right - 34

    def x(self, km: float) -> float:
        return self._start + (self._finish - self._start) * km / self.length


def car_colour(table: TableState[MilleBornesView], seats: list[int]) -> Colour:
    return theme.PLAYERS[table.seat(seats[0]).colour]


def draw_race(ui: Ui, layout: Layout, table: TableState[MilleBornesView]) -> None:
    view = table.view
    event, length = motion.fresh_event(view), float(view["trip"])
    if event["kind"] == "extend":
        length = SHORT_TRIP + (LONG_TRIP - SHORT_TRIP) * parts.progress(ui, table, motion.ROLL_SECONDS)
    first = layout.lanes[0].road
    course = Course(first, length)
    scenery.landscape(ui, layout.sky, shaded=layout.sky.h < 100)
    _heading(ui, layout.sky.cut_left(course.x(100) - layout.sky.x)[0].inset(14, 8), view)
    _tarmac(ui, Box(first.x, first.y, first.w, first.h * len(layout.lanes)), course, view)
    for index, (lane, car) in enumerate(zip(layout.lanes, view["cars"], strict=True)):
        ground = mix(PANEL, ACCENT, 0.13) if index == view["car"] else PANEL
        ui.fill(lane.whole.cut_right(lane.road.w, 0)[1], ground)
        ui.fill(Box(lane.whole.x, lane.whole.y, lane.whole.w - lane.road.w, 1.5), theme.GROUND)
        if index:
            scenery.dashes(ui, Box(lane.road.x + 6, lane.road.y - 1, lane.road.w - 46, 2))
        for seat, box in zip(car["seats"], lane.drivers, strict=True):
            dashboard.driver(ui, box, table, seat)
        dashboard.dashboard(ui, lane.dashboard, car)
        km = float(car["km"])
        if event["kind"] == "distance" and event["seat"] in car["seats"]:
            rolled = parts.progress(ui, table, motion.ROLL_SECONDS, motion.SLIDE_SECONDS / 2)
            km -= DISTANCES[event["card"]] * (1 - rolled)
        _car(ui, lane, course, table, car, km)


def _heading(ui: Ui, box: Box, view: MilleBornesView) -> None:
    title = f"Deal {view['deal']}: {view['trip']} km"
    goal = f"Match to {view['target']}" if view["target"] else "One deal only"
    if box.h >= 52:
        name, rest = box.cut_top(28, 0)
        aside = rest.cut_top(22)[0]
    else:
        name, aside = box.cut_top(26)[0].cut_left(ui.measure(title, BODY, True), 14)
    ui.text(title, name, BODY, TEXT, bold=True)
    ui.text(goal, aside, SMALL, TEXT)


def _tarmac(ui: Ui, box: Box, course: Course, view: MilleBornesView) -> None:
    ui.fill(box, ASPHALT)
    step = course.x(100) - course.x(0)
    for km in range(0, int(course.length) - 49, 100):
        passed = km == SHORT_TRIP and view["extended_by"] is not None
        colour = GOLD if passed else mix(ASPHALT, TEXT, 0.06 if km else 0.5)
        ui.fill(Box(course.x(km) - 1, box.y, 2, box.h), colour)
        if km:
            scenery.milestone(ui, (course.x(km), box.y), min(step - 7, 36), km, passed)
    finish = course.x(course.length)
    scenery.chequers(ui, Box(finish, box.y, 18, box.h))
    scenery.milestone(ui, (finish + 9, box.y), 40, view["trip"], goal=True)


def _car(ui: Ui, lane: Lane, course: Course, table: TableState[MilleBornesView], car: CarView, km: float) -> None:
    colour, width, road = car_colour(table, car["seats"]), course.car_width, lane.road
    nose, y = course.x(km), road.centre[1]
    tail = nose - width
    if tail + width * 0.2 > course.x(0):
        ui.fill(Box(course.x(0), y + width * 0.2, tail + width * 0.2 - course.x(0), 3), mix(ASPHALT, colour, 0.7))
    ahead = min(width * 0.6, road.right - nose - 2)
    if car["moving"]:
        ui.image(scenery.beam(ui.px(width * 0.6)), (nose + ahead - width * 0.32, y + width * 0.03))
    elif car["hazard"]:
        sign = min(width * 0.42, 38)
        ui.image(faces.icon(car["hazard"], ui.px(sign)), (nose + sign / 2 + 3, y))
    ui.image(faces.car(colour, ui.px(width)), (nose - width / 2, y))
    symbol = theme.SYMBOLS[table.seat(car["seats"][0]).colour]
    door = (nose - width * 0.51, y + width * 0.045)
    ui.disc(door, width * 0.095, theme.PAPER)
    ui.glyph(symbol, (door[0], door[1] - width * 0.008), width * 0.135, theme.INK)
    size = LARGE if road.h >= 90 and road.w > 600 else BODY
    words, room = f"{round(km / 5) * 5} km", ui.measure("1000 km", size, True)
    behind = tail - 8 - room >= course.x(0)
    label = Box(tail - 8 - room if behind else nose + ahead + 2, y - size * 0.7, room, size * 1.3)
    ui.text(words, label, size, TEXT, "right" if behind else "left", True)


def tile(canvas: Canvas, box: Box) -> None:
    """Two cars on the road, and three cards."""
    unit = box.h / 100
    road, sky = box.cut_bottom(38 * unit, 0)
    scenery.landscape(canvas, sky, 7 * unit)
    canvas.panel(road, ASPHALT, 7 * unit)
    canvas.fill(road.cut_top(10 * unit)[0], ASPHALT)
    scenery.dashes(canvas, road.middle(road.w - 8 * unit, 1.5 * unit), 8 * unit)
    scenery.chequers(canvas, Box(road.right - 19 * unit, road.y, 9 * unit, road.h))
    scenery.milestone(canvas, (road.right - 16 * unit, road.y), 26 * unit, LONG_TRIP)
    for index, card in enumerate(("stop", "go", "200")):
        centre = (box.x + (22 + 29 * index) * unit, box.y + (31 - 4 * (index == 1)) * unit)
        canvas.image(faces.face(card, canvas.px(32 * unit)), centre)
    for colour, at in ((theme.PLAYERS[1], road.at(0.68, 0.1)), (theme.PLAYERS[0], road.at(0.38, 0.6))):
        canvas.image(faces.car(colour, canvas.px(52 * unit)), at)
