"""One player asks another to a game."""

from typing import NamedTuple

from netgame.games.contract import Game
from netgame.protocol import updates
from netgame.server.party.effects import Refused
from netgame.server.party.hall import Hall
from netgame.server.party.lobby import Lobby, load_game
from netgame.server.party.players import Player
from netgame.server.party.room import Room

LAPSE_SECONDS = 60.0


class Invitation(NamedTuple):
    inviter: Player
    invited: Player
    game: Game
    lapses: float


def _is_playing(player: Player) -> bool:
    return player.room is not None and player.room.keeps_busy(player)


def _has_space(room: Room) -> bool:
    return not room.playing and room.seating.headcount < room.seating.size


class Invitations:
    def __init__(self, hall: Hall, lobby: Lobby) -> None:
        self._hall = hall
        self._lobby = lobby
        self.open: dict[Player, Invitation] = {}
        """Under both of its players."""

    def invite(self, inviter: Player, name: str, game_name: str) -> None:
        invited = self._hall.find(name)
        game = load_game(game_name, inviter, invited)
        for is_wrong, message in (
            (invited is inviter, "You cannot invite yourself. Name someone else."),
            (game.max_players < 2, f"{game.title} is played alone. Name another game."),
            (_is_playing(inviter), "You are playing. Finish or leave that game first."),
            (inviter in self.open, "You have an open invitation already. Answer or withdraw it first."),
            (_is_playing(invited), f"{invited.name} is playing. Ask again later."),
            (invited in self.open, f"{invited.name} is already invited or inviting. Ask again later."),
        ):
            if is_wrong:
                raise Refused("Cannot invite", message)
        self.open[inviter] = self.open[invited] = Invitation(inviter, invited, game, self._hall.now + LAPSE_SECONDS)
        self._hall.send((inviter, invited), updates.Invitation(inviter.name, invited.name, game.name, LAPSE_SECONDS))
        self._hall.stale.add("players")

    def show(self, player: Player) -> None:
        if found := self.open.get(player):
            left = max(0.0, found.lapses - self._hall.now)
            self._hall.send(player, updates.Invitation(found.inviter.name, found.invited.name, found.game.name, left))

    def answer(self, player: Player, accept: bool) -> None:
        self.sweep()
        found = self.open.get(player)
        if found is None or found.invited is not player:
            raise Refused("No invitation", "Nobody has invited you, or the invitation has lapsed.")
        if not accept:
            self._call_off(found, player, "declined")
            return
        inviter, game = found.inviter, load_game(found.game.name, player, found.inviter)
        room = inviter.room
        if room and room.game is game and not game.duel and room.seating.seated(inviter) and _has_space(room):
            self._settle(found, "")
            if not room.seating.of(player):
                self._lobby.move([player], room)
            return
        room = self._lobby.open(game, {})
        self._settle(found, "")
        self._lobby.move([inviter, player], room, start=True)

    def withdraw(self, player: Player) -> None:
        found = self.open.get(player)
        if found is None or found.inviter is not player:
            raise Refused("No invitation", "You have not invited anyone.")
        self._call_off(found, player, "withdrew")

    def sweep(self) -> None:
        for found in dict.fromkeys(self.open.values()):
            if self._hall.now >= found.lapses:
                self._settle(found, "The invitation has lapsed.")
            elif busy := [p for p in (found.inviter, found.invited) if not p.online or _is_playing(p)]:
                self._settle(found, f"The invitation is off: {busy[0].name} is no longer free.")

    def _call_off(self, found: Invitation, by: Player, verb: str) -> None:
        self._settle(found, "")
        for player in (found.inviter, found.invited):
            self._hall.tell(player, "invitation", f"{'You' if player is by else by.name} {verb} the invitation.")

    def _settle(self, found: Invitation, text: str) -> None:
        both = (found.inviter, found.invited)
        for player in both:
            del self.open[player]
        self._hall.send(both, updates.Invitation())
        self._hall.stale.add("players")
        if text:
            self._hall.tell(both, "invitation", text)
