"""The audience: guests who are not playing just now pick winners, and cheer on the projector.

The matches on show are a cup's tables and those that a projector watches. A pick is for the round that is on in an
arena, and for the match at a table. It cannot be changed, and never earns points.
"""

from collections import Counter
from typing import NamedTuple

from netgame.games.table import counted
from netgame.protocol import updates
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import clean, fold
from netgame.server.party.allowances import Rate
from netgame.server.party.context import Context
from netgame.server.party.cup import chronicle
from netgame.server.party.cup.cups import Cups
from netgame.server.party.effects import Refused
from netgame.server.party.match.base import RunningMatch
from netgame.server.party.players import Player, Players
from netgame.server.party.room.room import Room
from netgame.server.party.room.rooms import Rooms

CHEERS = Rate("cheers", 0.5, 3)
_NOTHING = updates.Audience()


class _Pick(NamedTuple):
    match: RunningMatch
    round: int
    name: str


class Audience:
    def __init__(self, context: Context, players: Players, rooms: Rooms, cups: Cups) -> None:
        self._context = context
        self._players = players
        self._rooms = rooms
        self._cups = cups
        self._chronicle = chronicle.Chronicle()
        self._picks: dict[Player, _Pick] = {}
        self._told: dict[int, updates.Audience] = {}
        """By connection, for those who have been offered something."""

    @property
    def _projectors(self) -> list[Player]:
        return [player for player in self._players.values() if player.projector and player.session]

    @property
    def _tables(self) -> list[Room]:
        cup = self._cups.current
        return cup.tables.open_rooms if cup and cup.tables else []

    def _on_show(self, projectors: list[Player]) -> dict[Room, RunningMatch]:
        rooms = [*map(self._rooms.of, projectors), *self._tables]
        return {room: room.match for room in rooms if room and room.match and room.playing}

    def _is_in_audience(self, player: Player, shown: dict[Room, RunningMatch]) -> bool:
        room = self._rooms.of(player)
        # Someone who holds their cards on a phone may be steering at another screen.
        seats = ((match, each.seating.named(fold(player.name))) for each, match in shown.items())
        if any(seat and not (seat.left or match.is_out(seat)) for match, seat in seats):
            return False
        if room is None or not shown:
            return bool(shown)
        if room.match and room.playing:
            return room in shown and all(map(room.match.is_out, room.seating.seated(player)))
        return not room.policy.hosted

    def pick(self, player: Player, name: str) -> None:
        self._settle()
        shown = self._on_show(self._projectors)
        if not self._is_in_audience(player, shown):
            raise Refused(Title.YOU_ARE_PLAYING, "Picks are for those who are not playing, while a match is on show.")
        if made := self._picks.get(player):
            raise Refused(Title.NO_MATCH, f"You have picked {made.name} already.")
        for match in shown.values():
            for contender in match.contenders:
                if fold(contender) == fold(name.strip()):
                    self._picks[player] = _Pick(match, match.round, contender)
                    self._context.outbox.tell(player, Kind.INFO, f"You picked {contender}.")
                    return
        raise Refused(Title.NO_MATCH, f"{clean(name)[:40]!r} is not playing, or it is too late to pick them.")

    def cheer(self, player: Player) -> None:
        projectors = self._projectors
        if not projectors or not self._is_in_audience(player, self._on_show(projectors)):
            raise Refused(Title.YOU_ARE_PLAYING, "Cheers are for those who are not playing, while a projector is on.")
        if not self._context.allows(player, CHEERS):
            raise Refused(Title.TOO_OFTEN, "Catch your breath: one cheer in two seconds.")
        pick = self._picks.get(player)
        self._context.outbox.send([*projectors, player], updates.Cheered(player.name, pick.name if pick else ""))

    def _settle(self) -> None:
        """Judge the picks whose round or match is decided, and drop those that will never be."""
        for player, (match, round, name) in list(self._picks.items()):
            decided, winners = match.verdict
            if decided == round and name in winners:
                cup = self._cups.current
                right = chronicle.count(cup, "pick", player.name) if cup and cup.saved.titled else 0
                so_far = f" You have {counted(right, 'right pick')}." if right > 1 else ""
                self._context.outbox.tell(player, Kind.INFO, f"{name} won, as you picked.{so_far}")
            if decided == round or match.round != round or match.final or match.discarded:
                del self._picks[player]

    def review(self) -> None:
        """Tell everyone whose choices have changed."""
        self._settle()
        self._chronicle.follow(self._cups.current, self._tables)
        projectors = self._projectors
        shown, before, self._told = self._on_show(projectors), self._told, {}
        if not (shown or projectors or before):
            return
        contenders = {room: match.contenders for room, match in shown.items()}
        nearest = next((names for names in contenders.values() if names), [])
        first = min((player.session.id for player in projectors if player.session), default=0)
        for player in self._players.values():
            if player.session is None or (player.program and not player.projector):
                continue
            room, update = self._rooms.of(player), _NOTHING
            if player.projector:
                backed = Counter(pick.name for pick in self._picks.values() if room and pick.match is room.match)
                update = updates.Audience(backed=dict(backed), music=player.session.id == first)
            elif self._is_in_audience(player, shown):
                pick = self._picks.get(player)
                names = [] if pick else contenders.get(room, nearest) if room else nearest
                update = updates.Audience(names, pick.name if pick else "", may_cheer=bool(projectors))
            if update != _NOTHING:
                self._told[player.session.id] = update
            if update != before.get(player.session.id, _NOTHING):
                self._context.outbox.send(player, update)
