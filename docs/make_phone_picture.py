"""Makes the picture of the page again, in Chromium on a real server: python -m docs.make_phone_picture. Needs root."""

import io
from collections.abc import Iterator
from pathlib import Path

import pygame

from netgame.client.window.draw import theme
from tests.browser.conftest import ADDRESS, Party
from tests.browser.phones import UPRIGHT, Phone, chromium, inside
from tests.lan import Lan

MARGIN = 16
TICK = "import('/arena/round.js').then((round) => round.arena?.tick ?? 0)"
MOMENTS = {
    "plump": (3, ".plump:has(.status.lit):has(.held.barred):has(.spot:nth-child(2) .card)"),
    "millebornes": (2, ".millebornes:has(.status.lit):has(.hand):has(.km.behind)"),
}


def _start(party: Party, phone: Phone, game: str, options: dict[str, object], bots: int) -> None:
    """The host only sets the table, and watches."""
    host = party.client(f"{game}-host", watch=True)
    host.create(game, options)
    phone.touch(".room:last-child .primary")
    host.wait(lambda: host.room and host.room.seats)
    for _ in range(bots):
        host.add_bot("normal")
    host.start()


def _is_driving(phone: Phone) -> bool:
    return phone.page.evaluate(TICK) > 280 and not phone.has(".rung.mine.out, .banner")


def screens(party: Party) -> Iterator[bytes]:
    phone = party.phone()
    phone.page.fill("[name=name]", "Player")
    yield phone.page.screenshot()
    phone.context.close()
    for name, (game, (bots, moment)) in zip(("Ann", "Bo"), MOMENTS.items(), strict=True):
        phone = party.phone(name)
        _start(party, phone, game, {"pace": 0}, bots)
        phone.play_until(moment)
        phone.touch(".held:not(.barred), .millebornes .held")
        phone.page.wait_for_function("!document.querySelector('.toast')")
        yield phone.page.screenshot(animations="disabled")
    phone = party.phone("Cy")
    _start(party, phone, "kurve", {"powerups": True, "walls": 10}, 7)
    phone.see("canvas")
    for side in ("left", "right") * 150:
        phone.thumbs(side)
        phone.page.wait_for_timeout(700)
        if _is_driving(phone):
            picture = phone.page.screenshot()
            if _is_driving(phone):
                yield picture
                return
        phone.thumbs()
    raise SystemExit("The phone crashed early in every round. Try again.")


if __name__ == "__main__":
    with Lan() as lan, inside(lan.host(f"{ADDRESS}/24").namespace), chromium() as browser, Party(browser) as party:
        pictures = [pygame.image.load(io.BytesIO(screen)) for screen in screens(party)]
    width, height = UPRIGHT
    sheet = pygame.Surface((MARGIN + len(pictures) * (width + MARGIN), height + 2 * MARGIN))
    sheet.fill(theme.EDGE)
    for number, picture in enumerate(pictures):
        sheet.blit(picture, (MARGIN + number * (width + MARGIN), MARGIN))
    pygame.image.save(sheet, Path(__file__).parent / "pictures" / "phones.png")
