"""One player asks another to a game."""

from typing import NamedTuple

from netgame.games.contract import Game
from netgame.protocol import updates
from netgame.protocol.codes import Kind, Title
from netgame.server.party.context import Context
from netgame.server.party.effects import Refused
from netgame.server.party.outbox import Listing
from netgame.server.party.players import Player
from netgame.server.party.room.room import Room
from netgame.server.party.room.rooms import Rooms, load_game

LAPSE_SECONDS = 60.0


class Invitation(NamedTuple):
    inviter: Player
    invited: Player
    game: Game
    lapses: float


def _has_space(room: Room) -> bool:
    return not room.playing and room.seating.headcount < room.seating.size


class Invitations:
    def __init__(self, context: Context, rooms: Rooms) -> None:
        self._context = context
        self._outbox = context.outbox
        self._rooms = rooms
        self.open: dict[Player, Invitation] = {}
        """Under both of its players."""

    def _is_playing(self, player: Player) -> bool:
        room = self._rooms.of(player)
        return room is not None and room.keeps_busy(player)

    def invite(self, inviter: Player, invited: Player, game_name: str) -> None:
        game = load_game(game_name, inviter, invited)
        for is_wrong, message in (
            (invited is inviter, "You cannot invite yourself. Name someone else."),
            (game.max_players < 2, f"{game.title} is played alone. Name another game."),
            (self._is_playing(inviter), "You are playing. Finish or leave that game first."),
            (inviter in self.open, "You have an open invitation already. Answer or withdraw it first."),
            (self._is_playing(invited), f"{invited.name} is playing. Ask again later."),
            (invited in self.open, f"{invited.name} is already invited or inviting. Ask again later."),
        ):
            if is_wrong:
                raise Refused(Title.CANNOT_INVITE, message)
        self.open[inviter] = self.open[invited] = Invitation(inviter, invited, game, self._context.now + LAPSE_SECONDS)
        self._outbox.send((inviter, invited), updates.Invitation(inviter.name, invited.name, game.name, LAPSE_SECONDS))
        self._outbox.outdate(Listing.PLAYERS)

    def show(self, player: Player) -> None:
        if found := self.open.get(player):
            left = max(0.0, found.lapses - self._context.now)
            self._outbox.send(player, updates.Invitation(found.inviter.name, found.invited.name, found.game.name, left))

    def answer(self, player: Player, accept: bool) -> None:
        self.sweep()
        found = self.open.get(player)
        if found is None or found.invited is not player:
            raise Refused(Title.NO_INVITATION, "Nobody has invited you, or the invitation has lapsed.")
        if not accept:
            self._call_off(found, player, "declined")
            return
        inviter, game = found.inviter, load_game(found.game.name, player, found.inviter)
        room = self._rooms.of(inviter)
        if room and room.game is game and not game.duel and room.seating.seated(inviter) and _has_space(room):
            self._settle(found, "")
            if not room.seating.of(player):
                self._rooms.move([player], room)
            return
        room = self._rooms.open(game, {})
        self._settle(found, "")
        self._rooms.move([inviter, player], room, start=True)

    def withdraw(self, player: Player) -> None:
        found = self.open.get(player)
        if found is None or found.inviter is not player:
            raise Refused(Title.NO_INVITATION, "You have not invited anyone.")
        self._call_off(found, player, "withdrew")

    def sweep(self) -> None:
        for found in dict.fromkeys(self.open.values()):
            if self._context.now >= found.lapses and not self._context.on_break:
                self._settle(found, "The invitation has lapsed.")
            elif busy := [p for p in (found.inviter, found.invited) if not p.online or self._is_playing(p)]:
                self._settle(found, f"The invitation is off: {busy[0].name} is no longer free.")

    def _call_off(self, found: Invitation, by: Player, verb: str) -> None:
        self._settle(found, "")
        for player in (found.inviter, found.invited):
            self._outbox.tell(player, Kind.INVITATION, f"{'You' if player is by else by.name} {verb} the invitation.")

    def _settle(self, found: Invitation, text: str) -> None:
        both = (found.inviter, found.invited)
        for player in both:
            del self.open[player]
        self._outbox.send(both, updates.Invitation())
        self._outbox.outdate(Listing.PLAYERS)
        if text:
            self._outbox.tell(both, Kind.INVITATION, text)
