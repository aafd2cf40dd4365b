"""Which updates are news to a guest, in what words, and whether they pop up or only go into the log."""

from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, News, Question
from netgame.protocol import updates
from netgame.protocol.codes import Kind, Title

_SOUNDS: dict[str, str] = {Kind.JOINED: "join", Kind.RETURNED: "join", Kind.WARNING: "alert", Kind.EXTRA: "alert"}
_SHOWN_ANYWAY = {Kind.JOINED, Kind.LEFT, Kind.READY, Kind.CUP, Kind.PAUSE, Kind.DROPPED, Kind.RETURNED}
"""The screen shows what these say, so they only go into the log."""
_TOPICS = {Kind.HOST, Kind.PAUSE, Kind.CUP}


def news_of(update: updates.Update, known: Knowledge) -> News | None:
    """Return the news in an update, if any. `known` has taken the update in already."""
    match update:
        case updates.Said():
            is_quiet = update.name == known.name or bool(known.room and known.room.state == "playing")
            return News("chat", update.text, update.name, pops=not is_quiet, stays="party", sound="chat")
        case updates.Notice() if update.by:
            return News("announcement", update.text, update.by, pops=True, stays="match", sound="alert")
        case updates.Keepsake():
            return News("notice", f"The evening goes into your downloads, as {update.file}", pops=True, keepsake=update)
        case updates.Cheered() if update.by == known.name:
            return News("notice", "Your cheer is on the big screen.", pops=True, sound="chat")
        case updates.Notice(kind=Kind.TURN):
            return News("notice", update.text, sound="turn")
        case updates.Notice(kind=kind):
            topic, sound = kind if kind in _TOPICS else "", _SOUNDS.get(kind, "")
            return News("notice", update.text, pops=kind not in _SHOWN_ANYWAY, stays="room", topic=topic, sound=sound)
        case updates.Refusal(title=Title.MATCHES_ON) if known.unconfirmed:
            anyway = Action("confirm", "Go ahead", known.unconfirmed, tone="danger")
            return News("refusal", update.message, question=Question(update.title, update.message, [anyway]))
        # A key or a move that crossed the end of its turn is nothing to tell the player about.
        case updates.Refusal() if update.origin != "keys" and update.title != Title.TOO_LATE:
            return News("refusal", update.message, pops=True)
        case updates.Left() if update.message and not known.cup:  # A cup's next screen says the same.
            return News("notice", update.message, pops=True, stays="room")
    return None
