"""The end of a cup: its best moments, its awards one at a time, and then its champion and where everyone came."""

from netgame.client.window.close_up import SECONDS
from netgame.client.window.cup import cells, festive, podium, programme
from netgame.client.window.cup.scene import Scene
from netgame.client.window.cup.standings import draw_standings
from netgame.client.window.draw import theme
from netgame.client.window.draw.box import Box
from netgame.client.window.draw.theme import ACCENT, BODY, GOLD, HUGE, LARGE, MUTED, SMALL, TEXT, mix
from netgame.client.window.reel import Reel
from netgame.client.window.ui import Ui, chrome, widgets
from netgame.games.table import join_names
from netgame.present.model import Ceremony, Reveal, Row

CROWNED = podium.RISES[1] + podium.RISE_SECONDS
"""Seconds into the ceremony at which the champion is named."""
_SIDE = 286
_SUSPENSE_SECONDS = 0.9
"""How long an award's title stands alone."""
_AWARD_SECONDS = 5.0


def podium_age(cup: Ceremony, now: float) -> float:
    """Return the seconds since the podium began to rise, which are negative before that."""
    return 1e6 if cup.podium_due is None else now - cup.podium_due


def _crowned_at(cup: Ceremony) -> float:
    return (cup.podium_due or 0) + CROWNED


def draw_ceremony(ui: Ui, cup: Ceremony, scene: Scene, reel: Reel | None = None) -> None:
    """Take the whole window. A projector has a `reel`, and shows again the crashes that it has seen."""
    age, sky = podium_age(cup, ui.now), ui.whole if reel else ui.whole.cut_bottom(chrome.FOOT, 0)[1]
    if age < 0 and cup.reveals:
        for reveal in reversed(cup.reveals):
            if (age := age + reveal.seconds) >= 0:
                break
        ui.again(reveal.seconds - age)
        _draw_reveal(ui, sky, reveal, age, reel)
        return
    if reel:
        left, middle = sky.inset(8).cut_right(256)
    else:
        left, middle = chrome.body(ui).cut_left(_SIDE, 16)
        right, middle = middle.cut_right(_SIDE, 16)
    title, stand = middle.cut_top(104 if reel else 170, 0)
    festive.glow(ui, sky, stand.at(0.5, 0.26))
    names = [title.inset(40, 0), stand.cut_bottom(stand.h * 0.58)[0]]
    festive.confetti(ui, sky.inset(0, 8), age - CROWNED, names)
    _draw_title(ui, title, cup, scene.party, age)
    podium.draw_podium(ui, stand, cup.podium, age)
    if age < CROWNED:
        return
    if reel:
        _draw_for_sofa(ui, left, cup, age - CROWNED)
        return
    rows = cup.main.rows
    left = left.cut_bottom(min(left.h, 50 + 42 * len(rows)))[0]
    draw_standings(
        ui, widgets.section(ui, cup.main.title, left, cup.main.aside), rows, scene.mine, since=_crowned_at(cup)
    )
    awards = [
        (award, 68 + min(ui.height_of(award.aside, _SIDE - 28, SMALL), 41))
        for award in _turn(ui, cup.awards.rows, 4, age - CROWNED)
    ]
    room = right.h - sum(height + 8 for _, height in awards)
    events, right = right.cut_bottom(min(50 + programme.ROW * len(cup.programme.rows), room))
    programme.draw_programme(ui, events, cup.programme)
    for award, height in reversed(awards):
        place, right = right.cut_bottom(height)
        _draw_award(ui, place, award)


def _turn(ui: Ui, awards: list[Row], most: int, age: float) -> list[Row]:
    """Return the awards whose turn it is, if they do not all fit."""
    if len(awards) <= most:
        return awards
    ui.again(_AWARD_SECONDS - age % _AWARD_SECONDS)
    first = int(age / _AWARD_SECONDS) * most
    return [awards[index % len(awards)] for index in range(first, first + most)]


def _draw_for_sofa(ui: Ui, box: Box, cup: Ceremony, age: float) -> None:
    for award in _turn(ui, cup.awards.rows, 1, age):
        place, box = box.cut_bottom(110)
        _draw_award(ui, place, award)
    box = box.cut_top(min(box.h, 34 + 42 * len(cup.main.rows)))[0]
    ui.panel(box)
    head, rows = box.inset(3, 4).cut_top(22, 0)
    ui.text(cup.main.title, head.inset(6, 0), SMALL, MUTED, bold=True)
    ui.text(cup.main.aside, head.inset(6, 0), SMALL, MUTED, "right")
    draw_standings(ui, rows, cup.main.rows, since=_crowned_at(cup))


def _draw_reveal(ui: Ui, box: Box, reveal: Reveal, age: float, reel: Reel | None) -> None:
    """Draw one highlight or award, `age` seconds after its turn came."""
    if close_up := reel.find(reveal.highlight) if reel and reveal.highlight else None:
        words, film = box.cut_top(84, 0)
        close_up.draw(ui, film, age % (SECONDS + 0.5))
        ui.again()
        title, text = words.inset(12, 4).cut_top(28, 0)
        ui.text(f"{reveal.heading} · {reveal.title}", title, BODY, GOLD, "centre", True)
        cells.name(ui, reveal.text, text, LARGE, TEXT, "centre", True)
        return
    festive.glow(ui, box, box.at(0.5, 0.3))
    heading, rest = box.middle(box.w - 48, 340).cut_top(36, 4)
    title, rest = rest.cut_top(76, 20)
    text, detail = rest.cut_top(120, 0)
    ui.text(reveal.heading, heading, BODY, TEXT, "centre")
    ui.text(
        reveal.title,
        title,
        cells.fitting(ui, reveal.title, title.w, (HUGE, LARGE * 1.4, LARGE), True),
        TEXT,
        "centre",
        True,
    )
    if age < _SUSPENSE_SECONDS and not reveal.highlight:
        ui.again(_SUSPENSE_SECONDS - age)
    elif reveal.highlight:
        ui.paragraph(reveal.text, text, LARGE * 1.2, GOLD, "centre")
    else:
        size = cells.fitting(ui, reveal.text, text.w, (HUGE * 1.4, HUGE, LARGE * 1.4, LARGE, BODY), True)
        ui.text(reveal.text, text, size, GOLD, "centre", True)
        cells.name(ui, reveal.detail, detail, LARGE, ACCENT, "centre")


def _draw_title(ui: Ui, box: Box, cup: Ceremony, party: str, age: float) -> None:
    if party:
        line, box = box.cut_top(34, 0)
        cells.name(ui, party, line, BODY, mix(MUTED, TEXT, 0.4), "centre")
    if age < CROWNED:
        ui.text("And the cup goes to…", box, LARGE, TEXT, "centre", True)
        return
    below, box = box.cut_bottom(36, 0)
    names, headline = join_names(cup.champions), cup.headline.title
    if not names or ui.measure(names, LARGE, True) > box.w:
        cells.name(ui, headline, box, LARGE, GOLD, "centre", True)
        return
    size = cells.fitting(
        ui, names, box.w, [size for size in (HUGE * 1.4, HUGE * 0.9, LARGE * 1.4, LARGE) if size * 1.15 <= box.h], True
    )
    ui.text(names, box, size, GOLD, "centre", True)
    cells.name(ui, headline.removeprefix(f"{names} "), below, LARGE, ACCENT, "centre", True)


def _draw_award(ui: Ui, box: Box, award: Row) -> None:
    ui.panel(box)
    ui.outline(box, mix(theme.PANEL, GOLD, 0.3), 1.5)
    title, rest = box.inset(14, 10).cut_top(20, 0)
    names, text = rest.cut_top(27, 0)
    star, title = title.cut_left(16, 5)
    ui.glyph("★", star.centre, SMALL, GOLD)
    ui.text(award.name, title, SMALL, GOLD, bold=True)
    cells.name(ui, award.note, names, BODY, TEXT, bold=True)
    ui.paragraph(award.aside, text, SMALL, MUTED)
