"""The evening's page as a file, and the records and saved cups on a phone."""

import os
import shutil
from urllib.parse import urlparse

import pytest

from netgame import testing
from netgame.client.bots.autopilot import Autopilot
from netgame.store.cups import champion
from netgame.store.database import Reader
from tests.browser.phones import LAPTOP, UPRIGHT
from tests.browser.test_layout import look  # noqa: F401
from tests.commands.test_export import STORED, history

pytestmark = pytest.mark.slow

AWKWARD = ["<img/src=x>", "=SUM(A1)", "</table><h2>'&amp;", "W" * 20]
CUP = "tictactoe pace=0, final kurve rounds=1 speed=240"


@pytest.fixture
def open_file(party):
    def open_file(path):
        """Open it with the network off. It must ask for nothing, and fit a phone."""
        reader, asked = party.phone(url="about:blank"), []
        reader.context.set_offline(True)
        reader.page.on("request", lambda request: asked.append(urlparse(request.url).scheme))
        reader.page.goto(path.as_uri())
        assert set(asked) <= {"file", "data"} and asked.count("file") == 1
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= UPRIGHT[0]
        if folder := os.environ.get("NETGAME_PICTURES"):
            for width, height in UPRIGHT, LAPTOP:
                reader.page.set_viewport_size({"width": width, "height": height})
                reader.page.screenshot(path=f"{folder}/keepsake-{path.stem}-{width}.png", full_page=True)
        return reader.page

    return open_file


def test_the_page_of_a_cup_that_1_1_0_stored_opens_from_a_file(open_file, tmp_path):
    folder = shutil.copytree(STORED / "1.1.0/evening", tmp_path / "data")
    cup = next(cup for cup in Reader(folder).cups() if cup.decided)
    assert history(folder, "--html", tmp_path / "old.html", "--party", cup.party) == 0
    page = open_file(tmp_path / "old.html")
    assert all(name in page.locator(".p1").first.inner_text() for name in champion(cup))
    assert "Event 1" in page.inner_text("body")


def hold_cup(folder):
    """Play a cup on a supplied clock, and stop its server at the ceremony. Return the champion's name and code."""
    with testing.Server(data_dir=folder) as server:
        owner, *_ = guests = [server.client(name) for name in AWKWARD]
        pilots = [Autopilot(guest._guest, "easy", seed) for seed, guest in enumerate(guests)]
        owner.own(server.owner_key)
        owner.start_cup(CUP)
        while owner.cup.phase != "ceremony":
            if owner.cup.phase != "playing":
                owner.go_on()
            for pilot in pilots:
                pilot.guest.take_news()
                pilot.step()
            server.advance(0.05)
        server.advance(30)
        return next((guest.name, guest.code) for guest in guests if guest.name in owner.cup.champion)


def test_a_phone_saves_the_evening_with_names_as_text_and_reads_the_records(make_party, open_file, look, tmp_path):  # noqa: F811
    winner, code = hold_cup(tmp_path / "data")
    party = make_party(data_dir=tmp_path / "data")
    phone = party.phone("Ann")
    with phone.page.expect_download() as download:
        phone.tap("Save the evening")
    look(phone, "ceremony-saved", [UPRIGHT])
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    page = open_file(path)
    assert winner in page.inner_text("h2") and set(AWKWARD) <= set(page.locator("td").all_inner_texts())
    assert page.locator("h2").count() == 1 and page.evaluate("[...document.images].map((i) => i.width > 0)") == [True]

    phone.tap("Lobby")
    party.client(winner, code=code)
    crowned = phone.page.locator(".row:has-text('reigning champion')")
    crowned.wait_for(state="attached")
    assert winner in crowned.text_content()
    phone.answer("Menu", "Standings")
    look(phone, "standings-after")
    phone.tap("Records")
    phone.see(".records .row")
    assert winner in phone.text(".records .row")
    look(phone, "records")
    phone.tap("Records")
    phone.see(".row:has-text('Most titles')")
    look(phone, "records-feats", [UPRIGHT])


def test_a_phone_names_a_cup_and_starts_it_again_from_the_saved_ones(party, look):  # noqa: F811
    guest, phone, title = party.client("Bo"), party.phone("Ann", party.desk_link), "<b>Fredag</b>"
    phone.open_desk()
    phone.answer("Your own cup…", "Add a game…")
    phone.pick_game("Kurve Hill")
    phone.tap("Save as…")
    phone.page.fill(".sheet input", title)
    look(phone, "save-as", [UPRIGHT])
    phone.tap("Save")
    phone.see("text=is saved")
    phone.page.reload()
    phone.see("main:not(.door)")
    phone.open_desk()
    phone.answer("Saved cups…", title)
    look(phone, "saved-cup")
    phone.touch(".sheet .primary")
    guest.wait(lambda: guest.cup)
    assert [(event.game, event.options["mode"]) for event in guest.cup.events] == [("kurve", "hill")]
