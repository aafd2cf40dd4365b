"""What is worth saying about a room. The party sends all of it on every change."""

from netgame import games
from netgame.games.options import spell
from netgame.games.table import TableGame, join_names
from netgame.protocol.updates import Room, SeatInfo

_AWAY = {"dropped": "away", "idle": "idle", "left": "left"}


def news(room: Room, old: Room | None, name: str, asked: bool) -> list[str]:
    """`old` is what the player `name` knows of it. `asked` says that their own command made the change."""
    game = games.load(room.game)
    if is_for_everyone(room):
        return []
    if not isinstance(game, TableGame):
        return [] if old else [f"You are in a room for {game.title}, which needs the window. Type #reset to leave."]
    lines = []
    if old is None or (old.state, old.match) != (room.state, room.match):
        if room.state == "waiting":
            lines += [
                f"Room {room.name}: {game.title}, about {room.minutes} min.",
                _people(room),
                *_options(room),
                *_how_to_start(room, name),
            ]
        elif room.state == "over":
            lines += _offer(room, game, name)
    else:
        if _people(room) != _people(old) and (asked or room.state == "waiting"):
            lines.append(_awaited(room, name) or _people(room))
        if room.options != old.options:
            lines += _options(room)
    if room.starts_in is not None and (old is None or old.starts_in is None or _hurry(room) != _hurry(old)):
        sooner = f", or as soon as {room.wanted} sit" if _is_short(room) else ""
        lines.append(f"The match starts in {room.starts_in:.0f} s{sooner}.")
    return lines


def is_for_everyone(room: Room) -> bool:
    """A cup's table, of which the cup tells."""
    return not (room.host or room.wanted)


def _is_short(room: Room) -> bool:
    return sum(bool(seat.owner) for seat in room.seats) < room.wanted


def _hurry(room: Room) -> tuple[bool, int]:
    """What can move a countdown that is running."""
    return _is_short(room), sum(seat.ready for seat in room.seats)


def _people(room: Room) -> str:
    groups = {"Players": [_seat(seat, room) for seat in room.seats], "Next": room.queue, "Watching": room.watchers}
    return " ".join(f"{title}: {', '.join(names)}." for title, names in groups.items() if names)


def _awaited(room: Room, name: str) -> str:
    """Who has yet to answer the offer of another round, once the player `name` has taken it."""
    undecided = [seat.name for seat in room.seats if seat.owner and not seat.ready]
    agreed = room.state == "over" and any(seat.ready for seat in room.seats if seat.owner == name)
    return f"Waiting for {join_names(undecided)} to agree." if agreed and undecided else ""


def _seat(seat: SeatInfo, room: Room) -> str:
    notes = [seat.bot, "host" * (seat.name == room.host), "ready" * seat.ready, _AWAY.get(seat.away)]
    return f"{seat.name} ({', '.join(filter(None, notes))})" if any(notes) else seat.name


def _options(room: Room) -> list[str]:
    pairs = " ".join(f"{key}={spell(value)}" for key, value in room.options.items())
    return [f"Options: {pairs}"] if pairs else []


def _is_seated(room: Room, name: str) -> bool:
    return any(seat.owner == name for seat in room.seats)


def _how_to_start(room: Room, name: str) -> list[str]:
    if room.host == name:
        return ["Type #start to begin, #bot to add a bot, or #set to see what can be changed."]
    if _is_seated(room, name):
        return [f"Type #ready. The match begins when all are, or when {room.host} starts it."]
    return []


def _offer(room: Room, game: TableGame, name: str) -> list[str]:
    if not _is_seated(room, name) or len(room.seats) < game.min_players:
        return []
    if game.ranked:
        return ["Another round? Type #yes or #no."]
    return [f"Type #new {game.name} to play again, or #reset to go to the lobby."]
