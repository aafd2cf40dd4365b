"""The lobby, the party's ranking, and invitations."""

from collections.abc import Sequence

from msgspec.structs import replace

from netgame.games.table import counted
from netgame.present import cup as cups
from netgame.present.knowledge import Knowledge
from netgame.present.model import Action, Invitation, Lobby, Look, Question, Row, Section, Standings, Status
from netgame.present.records import SAVE_EVENING, way_to_records, with_crowns
from netgame.present.sharing import shared
from netgame.present.words import about, dotted, few, room_title, title_of
from netgame.protocol import requests, updates
from netgame.protocol.rows import PlayerInfo, RoomInfo, Standing
from netgame.store.records import placed

WITHDRAW = Action("withdraw", "Withdraw", requests.Withdraw())
_PICK_GAME = Question("New game", actions=[Action("create", "Open a room", requests.Create(""))], fills="game")
_NEW_PARTY = Question(
    "Start a new party?",
    "The ranking starts from zero. This party's results are kept.",
    [Action("new party", "Start anew", requests.NewParty(), tone="danger")],
)


def lobby(known: Knowledge, look: Look) -> Lobby:
    how = "Start a cup at your desk, or open a room." if known.is_owner else "Open one, or pick someone to invite."
    rooms = _rooms(known.rooms)
    return Lobby(
        key="lobby",
        heading=known.welcome.server if known.welcome else "",
        subheading=f"You are {known.name}",
        main=Section("Rooms", rows=rooms, note="" if rooms else f"No rooms yet. {how}"),
        actions=[Action("create", "New game", question=_PICK_GAME, tone="primary")],
        people=with_crowns(_people(known.players, known.is_owner), *known.desk.reigning),
        ranking=ranking(known.standings),
        cup=cups.way_back(known, known.cup, look) if known.cup else None,
    )


@shared
def _rooms(rooms: Sequence[RoomInfo]) -> list[Row]:
    return [_room(room) for room in rooms]


def _room(room: RoomInfo) -> Row:
    join = Action("join", "Join", requests.Join(room.name), tone="primary")
    watch = Action("watch", "Watch", requests.Join(room.name, watch=True))
    if not room.open and room.state == "playing" and room.host:
        later = replace(join, label="Watch, and play its next match", tone="")
        watch = Action("watch", "Watch", question=Question(room_title(room), actions=[watch, later]))
    people, bots = counted(room.people, "person", "people"), room.bots and counted(room.bots, "bot")
    return Row(
        room_title(room),
        note=dotted(people, bots, room.host and f"host {room.host}"),
        aside=(room.progress or "playing") if room.state == "playing" else about(room.minutes),
        state="open" if room.open else "",
        game=room.game,
        action=join if room.open else watch,
    )


@shared
def _people(players: Sequence[PlayerInfo], as_owner: bool) -> Section:
    """A front end leaves out the action of the guest's own row."""
    return Section("People", f"{len(players)} online", [_person(player, as_owner) for player in players])


def _person(player: PlayerInfo, as_owner: bool) -> Row:
    name = player.name
    pick = Question(f"Invite {name} to…", actions=[Action("invite", "Invite", requests.Invite(name))], fills="game")
    actions = [Action("invite", "Invite to a game", question=pick, tone="primary")] if player.free else []
    if player.room:
        actions.append(Action("watch", "Watch their room", requests.Join(player.room, watch=True)))
    if as_owner:
        actions.append(removal(name))
    record = f"Won {player.won}, drawn {player.drawn} and lost {player.lost} at this party."
    return Row(
        name,
        note="free to invite" if player.free else "busy",
        aside=f"{player.won}/{player.drawn}/{player.lost}",
        state="free" if player.free else "",
        colour=player.colour,
        link=player.link,
        action=Action("person", "Invite" if player.free else "More", question=Question(name, record, actions)),
    )


def with_others(known: Knowledge, person: Question) -> Question:
    """Add to the question about a person the way to invite them along with others."""
    name, actions = person.title, person.actions
    free = [player.name for player in known.players if player.free and player.name != known.name]
    if name in free and known.invited and (sent := known.invitation):
        too = Action("invite", f"Invite to {title_of(sent.game)} too", requests.Invite(name, sent.game), tone="primary")
        return replace(person, actions=[too, *actions[1:]])
    if name in free and len(free) > 1:
        each = [Action("invite", one, requests.Invite(one), tone="on" if one == name else "") for one in free]
        several = Question("Invite whom?", actions=each, fills="game", several=True)
        return replace(
            person, actions=[actions[0], Action("several", "Invite with others…", question=several), *actions[1:]]
        )
    return person


def removal(name: str) -> Action:
    text = f"{name} is disconnected, and cannot come back for a day. You can undo it at your desk."
    remove = Action("remove guest", "Remove", requests.RemoveGuest(name), tone="danger")
    return Action("remove guest", "Remove from the party…", question=Question("Remove this guest?", text, [remove]))


@shared
def ranking(standings: Sequence[Standing]) -> Section:
    rows = [
        Row(row.name, aside=f"{row.won}/{row.drawn}/{row.lost}", place=place, points=row.points, colour=row.colour)
        for place, row in placed(standings)
    ]
    note = "" if rows else "No results yet. Points come from beating other people."
    return Section("Party ranking", "won/drawn/lost" if rows else "", rows, note)


def standings(known: Knowledge, look: Look) -> Standings:
    table = ranking(known.standings)
    new_party = [Action("new party", "Start a new party…", question=_NEW_PARTY)] if known.is_owner else []
    return Standings(
        key="standings",
        heading="Party ranking",
        subheading="A match gives up to 10 points, by the share of people that you beat.",
        main=table,
        actions=[SAVE_EVENING, way_to_records(look), *new_party],
        cup=cups.standings(known.cup) if known.cup and known.cup.titled else None,
    )


def invitation(known: Knowledge, open: updates.Invitation) -> Invitation:
    title, sent = title_of(open.game), open.inviter == known.name
    if sent:
        text, actions = f"You invited {few(known.invited)} to {title}.", [WITHDRAW]
    else:
        text = f"{open.inviter} invites you to {title}."
        accept = Action("accept", "Accept", requests.Answer(True), tone="primary")
        actions = [accept, Action("decline", "Decline", requests.Answer(False))]
    status = Status("{} s left", known.deadline(updates.Invitation, open.seconds))
    return Invitation(Question("An invitation", text, actions, cancel=""), status, sent)
