"""One player asks others to a game."""

from typing import NamedTuple

from netgame.games.contract import Game
from netgame.games.options import Value
from netgame.protocol import updates
from netgame.protocol.codes import Kind, Title
from netgame.protocol.text import fold
from netgame.server.party.allowances import INVITATIONS
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player
from netgame.server.party.room.room import Room
from netgame.server.party.room.rooms import Rooms, load_game

LAPSE_SECONDS = 60.0
MOST_OPEN = 31
"""From one inviter: enough to fill an arena."""


class Invitation(NamedTuple):
    inviter: Player
    invited: Player
    game: Game
    lapses: float
    options: dict[str, Value]
    """Those of the room that the inviter asks from, if it plays this game."""


def _has_space(room: Room) -> bool:
    return not room.playing and room.seating.headcount < room.seating.size


class Invitations:
    def __init__(self, context: Context, rooms: Rooms) -> None:
        self._context = context
        self._outbox = context.outbox
        self._rooms = rooms
        self._received: dict[Player, Invitation] = {}
        self._sent: dict[Player, list[Invitation]] = {}
        self._filling: dict[Player, Room] = {}
        """By inviter: the room that a first acceptance has made, which starts when the others have answered."""

    def is_engaged(self, player: Player) -> bool:
        return player in self._received or player in self._sent

    def _is_playing(self, player: Player) -> bool:
        room = self._rooms.of(player)
        return room is not None and room.keeps_busy(player)

    def _room_to_share(self, inviter: Player, game: Game) -> Room | None:
        room = self._rooms.of(inviter)
        fits = room and room.game is game and not game.duel and room.seating.seated(inviter) and _has_space(room)
        return room if fits else None

    def invite(self, inviter: Player, invited: Player, game_name: str) -> None:
        game = load_game(game_name, inviter, invited)
        sent = self._sent.get(inviter, [])
        room = self._room_to_share(inviter, game)
        is_barred = room is not None and room.host is not inviter and not room.bans.admit(invited, self._context.now)
        for is_wrong, message in (
            (is_barred, f"The host has removed {invited.name} from this room. Only they can invite them back."),
            (invited is inviter, "You cannot invite yourself. Name someone else."),
            (game.max_players < 2, f"{game.title} is played alone. Name another game."),
            (self._is_playing(inviter), "You are playing. Finish or leave that game first."),
            (inviter in self._received, "You have an open invitation already. Answer it first."),
            (sent and sent[0].game is not game, "You have invited someone to another game. Withdraw that first."),
            (len(sent) >= MOST_OPEN, f"You have {MOST_OPEN} open invitations. Wait for their answers."),
            (self._is_playing(invited), f"{invited.name} is playing. Ask again later."),
            (self.is_engaged(invited), f"{invited.name} is already invited or inviting. Ask again later."),
        ):
            if is_wrong:
                raise Refused(Title.CANNOT_INVITE, message)
        if not self._context.allows(inviter, INVITATIONS, fold(invited.name)):
            raise Refused(Title.CANNOT_INVITE, f"You have asked {invited.name} often enough. Wait ten seconds.")
        own = self._rooms.of(inviter)
        options = dict(own.options) if own and own.game is game else {}
        self._received[invited] = Invitation(inviter, invited, game, self._context.now + LAPSE_SECONDS, options)
        self._sent[inviter] = [*sent, self._received[invited]]
        self._tell_both(self._received[invited])

    def _update(self, player: Player) -> updates.Invitation:
        if not self.is_engaged(player):
            return updates.Invitation()
        *earlier, found = self._sent.get(player) or [self._received[player]]
        left, others = max(0.0, found.lapses - self._context.now), [each.invited.name for each in earlier]
        return updates.Invitation(found.inviter.name, found.invited.name, found.game.name, round(left, 3), others)

    def _tell_both(self, found: Invitation) -> None:
        for player in (found.inviter, found.invited):
            self._outbox.send(player, self._update(player))
        self._outbox.outdate(Listing.PLAYERS)

    def show(self, player: Player) -> None:
        if self.is_engaged(player):
            self._outbox.send(player, self._update(player))

    def answer(self, player: Player, accept: bool) -> None:
        self.sweep()
        found = self._received.get(player)
        if found is None:
            raise Refused(Title.NO_INVITATION, "Nobody has invited you, or the invitation has lapsed.")
        if accept:
            self._accept(found)
        else:
            self._call_off(found, player, "declined")
        self.sweep()

    def _accept(self, found: Invitation) -> None:
        player = found.invited
        inviter, game = found.inviter, load_game(found.game.name, player, found.inviter)
        self._context.allowances.refill(inviter, INVITATIONS, fold(player.name))
        room = self._room_to_share(inviter, game)
        if room and room.host is inviter:
            room.bans.lift(player)
        if room and room.bans.admit(player, self._context.now):
            self._settle(found, "")
            if not room.seating.of(player):
                self._rooms.move([player], room)
            return
        room = self._rooms.open(game, found.options)
        self._settle(found, "")
        awaits_more = inviter in self._sent and game.max_players > 2
        self._rooms.move([inviter, player], room, start=not awaits_more)
        if awaits_more:
            self._filling[inviter] = room
            room.announce(Kind.INVITATION, "The match starts when all who are invited have answered.")

    def withdraw(self, player: Player) -> None:
        """Withdraw all of a player's invitations."""
        if player not in self._sent:
            raise Refused(Title.NO_INVITATION, "You have not invited anyone.")
        for found in self._sent[player]:
            self._call_off(found, player, "withdrew")
        self.sweep()

    def _start_filled_rooms(self) -> None:
        for inviter, room in list(self._filling.items()):
            if room.closed or room.match or room.host is not inviter:
                del self._filling[inviter]
            elif inviter not in self._sent or not _has_space(room):
                del self._filling[inviter]
                if room.game.enough_players(len(room.seating.seats), room.options) == len(room.seating.seats):
                    self._rooms.act(room, room.start)

    def sweep(self) -> None:
        self._start_filled_rooms()
        for found in list(self._received.values()):
            if self._context.now >= found.lapses and not self._context.on_break:
                self._settle(found, "The invitation has lapsed.")
            elif busy := [p for p in (found.inviter, found.invited) if not p.online or self._is_playing(p)]:
                self._settle(found, f"The invitation is off: {busy[0].name} is no longer free.")

    def _call_off(self, found: Invitation, by: Player, verb: str) -> None:
        self._settle(found, "")
        for player in (found.inviter, found.invited):
            self._outbox.tell(player, Kind.INVITATION, f"{'You' if player is by else by.name} {verb} the invitation.")

    def _settle(self, found: Invitation, text: str) -> None:
        del self._received[found.invited]
        self._sent[found.inviter] = [each for each in self._sent[found.inviter] if each is not found]
        if not self._sent[found.inviter]:
            del self._sent[found.inviter]
        self._tell_both(found)
        if text:
            self._outbox.tell((found.inviter, found.invited), Kind.INVITATION, text)
