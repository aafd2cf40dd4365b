"""People who play at someone else's screen, with a gamepad or a pair of keys, and the TV that they play at."""

from collections.abc import Collection, Sequence
from itertools import count

from msgspec.structs import replace

from netgame import games
from netgame.games.table import TableGame
from netgame.present import cup as cups
from netgame.present.knowledge import Knowledge
from netgame.present.model import Banner, Cup, Status
from netgame.present.ways import way_title
from netgame.protocol.codes import Phase
from netgame.protocol.rows import PlayerInfo
from netgame.protocol.text import fold, numbered

_NAMES = ("Otter", "Fox", "Panda", "Heron", "Lynx", "Badger", "Koala", "Moose", "Gecko", "Puffin", "Yak", "Newt")
PRESS_TO_JOIN = "A gamepad? Press A to join"
OWNERS_KEY = "Your party? Press H"
DESK_CODE = Banner("The owner's code", "Scan it, and your phone runs the party. Let nobody else scan it.")
CARDS = "Cards need a phone. Scan yours."
NO_NETWORK = "This computer is on no network, so no phone can join yet."


def at_screen(known: Knowledge) -> list[str]:
    """List those who share the guest's screen."""
    listed = [player.name for player in known.players if player.keyboard == known.name]
    seated = [seat.name for seat in known.seats_in(known.room) if seat.name != known.name]
    return list(dict.fromkeys([*listed, *seated]))


def name_for(known: Knowledge, last: str, dealt: Collection[str], device: int) -> str:
    """Deal a name to someone who joins by a press. Their `last` one has their points, so they get it if they can.

    Each `device` begins at a name of its own, so that it finds its player again when the window has been started anew.
    """
    others = {fold(player.name) for player in known.players if player.keyboard != known.name}
    if last and fold(last) not in others:
        return last
    ranked = {fold(row.name) for row in known.standings} - {fold(name) for name in at_screen(known)}
    taken, first = others | ranked | {fold(name) for name in dealt}, device % len(_NAMES)
    names = (numbered(each, number) for number in count(1) for each in _NAMES[first:] + _NAMES[:first])
    return next(name for name in names if fold(name) not in taken)


def joined(name: str, pad: int) -> str:
    """Say who has joined. `pad` counts from 1, and is 0 for keys."""
    return f"Gamepad {pad} plays as {name}." if pad else f"Those keys play as {name}."


def left(name: str) -> str:
    return f"{name} has left. Press A to come back."


def may_leave(known: Knowledge) -> bool:
    """Say whether a button may take someone out of the party, which it must not do where a slip would cost points."""
    return known.cup is None and not (known.room and known.room.state == "playing")


def is_awaited(known: Knowledge) -> bool:
    """Say whether a match is about to begin in which someone at this screen has yet to be ready."""
    room = known.room
    return bool(room and room.state != "playing" and not all(seat.ready for seat in known.seats_in(room)))


def asking_pads(known: Knowledge, cup: Cup) -> Cup:
    """Have a briefing's countdown tell those at a TV how to say that they are ready."""
    if cup.phase != Phase.BRIEFING or cup.status.deadline is None or not is_awaited(known):
        return cup
    return replace(cup, status=Status("Starts in {} s · Gamepads: A when ready", cup.status.deadline))


def next_match(known: Knowledge) -> str:
    """Tell those at a TV which match they are seated for, outside a cup."""
    room = known.room
    if not (room and room.host and known.seats):
        return ""
    return f"Next: {way_title(room.game, room.options)}, when {room.host} starts it"


def without_cards(known: Knowledge, is_tv: bool) -> list[PlayerInfo]:
    """List those at the guest's screen who need a phone for a table game that is about to begin."""
    cup, room = known.cup, known.room
    if cup:
        event = cups.current(cup) if cup.phase == Phase.BRIEFING else None
        due = [event.game] if event else []
    elif room and (room.state == "playing" or not is_tv):
        due = [room.game] if room.state == "waiting" else []
    else:
        due = [each.game for each in known.rooms if is_tv and each.state == "waiting" and each.open]
    if not any(game in games.NAMES and isinstance(games.load(game), TableGame) for game in due):
        return []
    return [player for player in known.players if player.keyboard == known.name and not player.has_screen]


def owners(known: Knowledge) -> list[str]:
    """List the guests whose screens have the owner's desk."""
    return [player.name for player in known.players if player.owner]


def other_addresses(addresses: Sequence[str]) -> str:
    return f"No luck? Try {' or '.join(addresses[:2])}" if addresses else ""
