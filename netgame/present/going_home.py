"""The questions of leaving a party, and of handing it over to a guest who stays.

An action here that has no request is the front end's own to do: `go`, `stay` or `take over`.
"""

from netgame.games.table import counted
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Question
from netgame.protocol import requests, updates
from netgame.protocol.codes import Stage


def _heirs(known: Knowledge) -> list[str]:
    return [player.name for player in known.players if player.can_host and player.name != known.name]


def hand_over(known: Knowledge) -> Action:
    if known.hand_over and known.hand_over.host == known.name:
        return Action("hand over", "The hand-over…", question=progress(known, known.hand_over))
    text = "Nobody here can take over. It takes a guest who plays in the window."
    question = Question("Hand the party over", text, cancel="OK")
    if heirs := [Action("hand over", name, requests.HandOver(name)) for name in _heirs(known)]:
        text = (
            "Their computer becomes the server, and everyone follows with their seats, the standings and the cup. "
            "It will hold every hand, so pick someone you trust, and who is staying."
        )
        question = Question("Who takes over?", text, heirs)
    return Action("hand over", "Hand the party over…", question=question)


def before_leaving(known: Knowledge, runs_server: bool) -> Question | None:
    """What to ask first, if leaving would cost anyone their game."""
    # Those at a player's own keyboard leave with them. A TV is no player, and those at it are its guests.
    is_player = any(player.name == known.name for player in known.players)
    others = sum(player.name != known.name and (player.has_screen or not is_player) for player in known.players)
    if runs_server and others:
        text = f"{counted(others, 'guest')} will be disconnected. Running matches resume when you host again."
        close = Action("go", "Close the server", tone="danger")
        return Question("Close the server?", text, [close, hand_over(known)] if _heirs(known) else [close])
    if not runs_server and known.room and known.room.state == "playing" and known.seats:
        leave = Action("go", "Leave", tone="danger")
        return Question("Leave the match?", "Whoever leaves a match loses it.", [leave], cancel="Stay")
    return None


def progress(known: Knowledge, news: updates.HandOver) -> Question:
    """What either side of a hand-over can do about it."""
    call_off = Action("call off", "Call it off", requests.HandOver())
    if news.host == known.name and news.stage == Stage.ASKED:
        text = f"{news.heir} has a minute to answer. Someone who is steering sees the question only on a break."
        return Question("Waiting for an answer", text, [call_off], cancel="Play on meanwhile")
    if news.host == known.name:
        text = f"The party is moving to {news.heir}'s computer. Keep this one on until everyone has followed."
        return Question("Handing over…", text, [call_off], cancel="Wait")
    if news.stage == Stage.ASKED:
        text = (
            f"{news.host} is going home, and asks you to run the party. This window then has to stay open for "
            "everyone to play on. Parties that you have hosted yourself are not touched."
        )
        answers = [Action("take over", "Take over"), Action("decline", "No", requests.TakeOver(False), tone="primary")]
        return Question("Will you take over?", text, answers, cancel="")
    text = "The party is moving to your computer. If your firewall asks about Python or netgame, allow it."
    return Question("Taking over…", text, [Action("call off", "Call it off", requests.TakeOver(False))], cancel="Wait")


def relieved(heir: str) -> Question:
    answers = [Action("go", "Go home"), Action("stay", "Stay as a guest", tone="primary")]
    return Question(f"{heir} runs the party now", "The party no longer needs this computer.", answers, cancel="")


def moved(goodbye: updates.Goodbye, to_us: bool) -> str:
    if to_us:
        return "You run the party now. Everyone plays on for as long as this window is open."
    return f"The party has moved to {goodbye.address}, and you with it."
