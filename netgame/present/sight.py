"""The one function from what a guest knows to what they see."""

from msgspec.structs import replace

from netgame import games
from netgame.present import cup, desk, lobby, match, records, result, room, show
from netgame.present.face_choice import change_face
from netgame.present.knowledge import Knowledge
from netgame.present.model import (
    Action,
    Banner,
    Briefing,
    Cup,
    Desk,
    Lobby,
    Look,
    Match,
    Records,
    Result,
    Room,
    Sight,
    Stage,
    Standings,
)
from netgame.present.rules import rules_for
from netgame.present.words import title_of
from netgame.protocol import updates

_BREAK = "Every match and every clock stands still."


def see(known: Knowledge, look: Look, projector: bool = False) -> Sight:
    """A `projector` shows the cup or the lobby wherever a guest would wait in a room."""
    screen = _screen(known, look, projector)
    invitation = lobby.invitation(known, known.invitation) if known.invitation else None
    call = ""
    if isinstance(screen, Match) and screen.my_turn:
        call = "Your turn"
    elif invitation and not invitation.sent:
        call = "You are invited"
    elif isinstance(screen, Briefing) and any(not seat.ready for seat in known.seats_in(known.room)):
        call = "Get ready"
    companions = [row.name for row in known.cup.standings if row.keyboard == known.name] if known.cup else []
    seated = [seat.name for seat in known.seats_in(known.room)]
    return Sight(
        me=list(dict.fromkeys([known.name, *seated, *companions])),
        screen=screen,
        opened=_opened(known, look),
        stage=_stage(known, screen, look),
        menu=_menu(known, screen, look),
        invitation=invitation,
        on_break=Banner("A break", _BREAK) if known.desk.on_break else None,
        audience=show.audience_actions(known.audience),
        aside=show.aside(known) if isinstance(screen, Match) else "",
        call=call,
    )


def _screen(known: Knowledge, look: Look, projector: bool) -> Lobby | Room | Match | Result | Cup:
    here, event, board = known.room, known.cup, known.scoreboard
    if here and here.game not in games.NAMES:  # Only a newer server has it.
        here = None
    if known.played and board and board.final and result.result_key(board) not in look.dismissed:
        return result.result(known, known.played, board, look)
    if here and here.state == "playing":
        return match.match(known, here)
    if event and here and known.played_in_cup:
        return cup.cup_screen(known, event, look)
    if here and not projector:
        return room.room(known, here)
    if event and cup.dismissal(known, event) not in look.dismissed:
        return cup.cup_screen(known, event, look)
    return lobby.lobby(known, look)


def _opened(known: Knowledge, look: Look) -> Standings | Records | Desk | None:
    if look.opened == "desk":
        return desk.desk(known)
    if look.opened == "records":
        return records.records(known.records, look)
    return lobby.standings(known, look) if look.opened else None


def _stage(known: Knowledge, screen: object, look: Look) -> Stage | None:
    here = known.played if isinstance(screen, Result) else known.room
    event = cup.current(known.cup) if known.cup and known.cup.tables and isinstance(screen, Cup) else None
    if event and not here:  # Someone who has no seat can still read the event's rules.
        here = updates.Room(0, "", event.game, "waiting", "", event.options, [])
    if here is None:
        return None
    playing = isinstance(screen, Match)
    note = "The match is on, and its clock runs." if playing and not here.paused else ""
    return Stage(
        game=here.game,
        title=title_of(here.game),
        match=here.match,
        seats=here.seats,
        mine=[seat.seat for seat in known.seats_in(here)],
        playing=playing,
        paused=playing and here.paused,
        rules=rules_for(here.game, here.options, look.controls),
        rules_note="The match waits a moment for you. Close this to begin." if known.name in here.readers else note,
    )


def _menu(known: Knowledge, screen: object, look: Look) -> list[Action]:
    """What a guest can do beyond the screen's own actions."""
    actions = [Action("standings", "Standings", look=replace(look, opened="standings"))]
    if known.is_owner:
        actions.append(Action("desk", "The owner's desk", look=replace(look, opened="desk")))
    if isinstance(screen, Match) and known.room:
        return [room.RULES, *actions, *match.menu(known, known.room)]
    return [*actions, change_face(known)]
