"""What someone who is logged in asks of the party as a whole. The rest is passed on to their room."""

from netgame.games.arena.game import ArenaGame
from netgame.protocol import CHAT_LENGTH, requests, updates
from netgame.protocol.text import clean, fold
from netgame.server.party import archive_requests, limits, room_requests
from netgame.server.party.effects import Refused, Stored
from netgame.server.party.hall import Hall
from netgame.server.party.invitations import Invitations
from netgame.server.party.lobby import Lobby, load_game
from netgame.server.party.players import Player, Session
from netgame.server.party.reception import Reception
from netgame.server.party.room import Room


def _check_not_playing(player: Player) -> None:
    """Nobody loses a match by a slip. A `--game` room is exempt, since nobody asked to sit there."""
    room = player.room
    if room and room.playing and room.keeps_busy(player) and not room.starter.preset:
        raise Refused("You are playing", "Finish or leave your match first. Whoever leaves loses it.")


class LobbyRequests:
    def __init__(self, hall: Hall, lobby: Lobby, invitations: Invitations, reception: Reception) -> None:
        self._hall = hall
        self._lobby = lobby
        self._invitations = invitations
        self._reception = reception

    def handle(self, session: Session, player: Player, request: requests.Request) -> None:
        match request:
            case requests.Route():
                pass  # The transport has taken it; here it only counts against the limit.
            case requests.Show(what="matches"):
                archive_requests.list_matches(self._hall, session)
            case requests.Show(what="rooms" | "players" | "standings"):
                self._hall.send(player, self.list(request.what))
            case requests.GetReplay():
                archive_requests.get_replay(self._hall, session, request)
            case requests.Say():
                self._say(player, request.text)
            case requests.Create() | requests.Invite() if player.projector:
                raise Refused("You are watching", "A projector takes no seat. Connect as a player for that.")
            case requests.Create():
                self._create(player, request)
            case requests.Join():
                self._join(player, self._lobby.find(request.room), request.watch or player.projector)
            case requests.Invite():
                self._invitations.invite(player, request.name, request.game)
            case requests.Answer():
                self._invitations.answer(player, request.accept)
            case requests.Withdraw():
                self._invitations.withdraw(player)
            case requests.Own() | requests.NewParty() | requests.RemoveGuest():
                self._as_owner(session, player, request)
            case _ if room := player.room:
                with self._hall.guarding(room):
                    room_requests.handle(room, player, request)
            case _:
                raise Refused("Not in a room", "You are in the lobby. Join or open a room first.")

    def list(self, what: str) -> updates.Update:
        if what == "players":
            return self._lobby.players(self._invitations.open)
        return self._lobby.rooms() if what == "rooms" else self._lobby.standings()

    def _create(self, player: Player, request: requests.Create) -> None:
        game = load_game(request.game, player)
        _check_not_playing(player)
        room = self._lobby.open(game, request.options, request.name)
        self._lobby.move([player], room, start=game.max_players == 1)

    def _join(self, player: Player, room: Room, watch: bool) -> None:
        load_game(room.game.name, player)
        seated = bool(room.seating.of(player))
        if player.room is room and seated != watch:
            with self._hall.guarding(room):
                room.show(player)
        elif seated:
            raise Refused("You have a seat here", "Leave the room first, then come back to watch.")
        else:
            _check_not_playing(player)
            if not watch and isinstance(room.game, ArenaGame):
                room_requests.need_space(room)
            self._lobby.move([player], room, watch)

    def _say(self, player: Player, text: str) -> None:
        hall, text = self._hall, clean(text)
        if not 1 <= len(text) <= CHAT_LENGTH:
            raise Refused("Cannot say that", f"A chat line has 1 to {CHAT_LENGTH} characters.")
        if not player.chat.take(hall.now):
            raise Refused("Too much chat", f"Say at most {limits.CHAT_A_SECOND} lines a second.")
        hall.send(player.room.members if player.room else hall.lobby, updates.Said(player.name, text))

    def _as_owner(self, session: Session, player: Player, request: requests.Request) -> None:
        hall = self._hall
        if isinstance(request, requests.Own):
            self._reception.door.check_owner(session, request.key)
            session.owner = True
            hall.tell(player, "owner", "You run this server: you can start a new party and remove guests.")
        elif not session.owner:
            raise Refused("Only the owner", "Give the owner key first. The server prints it when it starts.")
        elif isinstance(request, requests.RemoveGuest):
            guest = hall.players.get(fold(request.name)) or hall.find(request.name)
            if guest is player:
                raise Refused("Cannot remove", "That is you. Name a guest.")
            self._reception.expel(guest, session)
            hall.tell(player, "info", f"{guest.name} has been removed.")
        else:
            hall.results = []
            hall.effects.append(Stored(lambda store: store.new_party()))
            hall.stale |= {"standings", "players"}
            hall.tell(hall.players.values(), "party", "A new party has begun, and the standings start from zero.")
