"""Past champions, records and head-to-head scores, and the ways to them and to the evening's page."""

from msgspec.structs import replace

from netgame.games.table import counted
from netgame.present.model import Action, Look, Records, Row, Section
from netgame.present.sharing import shared
from netgame.present.words import dotted, few, title_of
from netgame.protocol import requests, updates
from netgame.protocol.rows import Feat
from netgame.protocol.text import fold
from netgame.store.records import local_time

SAVE_EVENING = Action("keepsake", "Save the evening", requests.GetKeepsake())


def way_to_records(look: Look) -> Action:
    return Action("records", "Records", requests.GetRecords(), look=replace(look, opened="records"))


def with_crowns(people: Section, *reigning: str) -> Section:
    """Mark the reigning champions in a list of people."""
    return _with_crowns(people, id(people), reigning) if reigning else people


@shared
def _with_crowns(people: Section, _: int, reigning: tuple[str, ...]) -> Section:
    """The list's id gives each of the lists that guests are looking at its own place in the cache."""
    keys = set(map(fold, reigning))

    def mark(row: Row) -> Row:
        # The lobby's list has room for one note, and shows by other means who is free.
        return replace(row, crowned=True, note=dotted("♛ reigning champion", row.note if row.place else ""))

    return replace(people, rows=[mark(row) if fold(row.name) in keys else row for row in people.rows])


def records(stored: updates.Records | None, look: Look) -> Records:
    """Make the screen of records. `stored` is None until the server has answered."""
    if stored is None:
        nothing = Section()
        again = replace(way_to_records(look), label="Look again")
        waiting = Section(note="Looking them up…")
        return Records(key="records", heading="Records", main=waiting, actions=[again], feats=nothing, rivals=nothing)
    victories = [
        Row(few(one.names), local_time(one.finished, "%d %B %Y").lstrip("0"), counted(one.people, "player"))
        for one in stored.victories
    ]
    feats = [Row(few(feat.names), *_feat(feat)) for feat in stored.feats]
    rivals = [
        Row(
            one.name,
            aside=f"{one.won}/{one.drawn}/{one.lost}",
            action=Action("rival", "Theirs", requests.GetRecords(one.name)),
        )
        for one in stored.rivals
    ]
    return Records(
        key="records",
        heading="Records",
        subheading="Of every party on this server",
        main=Section("Champions", rows=victories, note="" if victories else "No cup has been won yet."),
        feats=Section("Records", rows=feats, note="" if feats else "Beat someone, and you hold the first."),
        rivals=Section(
            "Rivals",
            f"ahead/level/behind, for {stored.name}" if rivals else "",
            rivals,
            "" if rivals else "Nobody yet.",
        ),
    )


def _feat(feat: Feat) -> tuple[str, str]:
    """What the record is, and its figure."""
    if feat.kind == "titles":
        return "Most titles", counted(feat.count, "cup")
    what = "Longest run of wins" if feat.kind == "streak" else f"Most wins in {title_of(feat.game)}"
    return what, counted(feat.count, "win")
