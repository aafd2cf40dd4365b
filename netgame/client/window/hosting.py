"""The window's own server, if it has one, through hand-overs in either direction."""

import socket
from contextlib import suppress

from netgame.client.guest import Guest
from netgame.client.hosting import LOCAL, ChildServer
from netgame.client.take_over import TakeOver
from netgame.protocol import PORT, TELNET_PORT, requests, updates
from netgame.protocol.codes import Reason
from netgame.protocol.text import is_local


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("", port)):
        return True
    return False


def server_arguments(host_name: str) -> list[str]:
    arguments = [f"--name={host_name}'s party"]
    for flag, port in (("--port", PORT), ("--telnet-port", TELNET_PORT)):
        arguments += [flag, str(port if _is_free(port) else 0)]
    return arguments


class Hosting:
    def __init__(self, guest: Guest, server: ChildServer | None) -> None:
        self.server = server
        self.take_over: TakeOver | None = None
        self.relieved_by = ""
        """Who has taken over from us, until the user has seen that."""
        self._guest = guest
        self._heir = ""
        self._key = ""
        """The fingerprint of the party that last welcomed us."""
        self._signpost: ChildServer | None = None
        """Our old server, which tells those who were offline where the party is now."""

    def agree(self) -> None:
        if (welcome := self._guest.welcome) and self.take_over is None:
            self._close_signpost()
            # A party that could not be reached from other machines stays so.
            private = ["--bind", LOCAL] if all(map(is_local, welcome.addresses)) else []
            self.take_over = TakeOver(self._guest.link, welcome.party, [*server_arguments(welcome.name), *private])

    def react(self, update: updates.Update) -> None:
        match update:
            case updates.PartyPart() if self.take_over:
                self.take_over.take(update)
            case updates.HandOver() if update.stage:
                self._heir = update.heir if update.host == self._guest.name else ""
                if update.reached and self.take_over:
                    self.take_over.confirm()
            case updates.HandOver():
                self._heir = ""
                self._abandon(for_certain=True)
            case updates.Goodbye(reason=Reason.MOVED):
                self.relieved_by, self._heir = self._heir, ""
                if self.server:
                    self._signpost, self.server = self.server, None
                    self._guest.link.awaits_restart = True
            case updates.Welcome():
                self._welcomed(update)

    def _welcomed(self, welcome: updates.Welcome) -> None:
        link, take_over = self._guest.link, self.take_over
        if take_over and take_over.server and take_over.server.is_at(link.place):
            self._close_servers()
            self.server, self.take_over = take_over.hand_on(), None
            link.awaits_restart = False
        self._abandon(for_certain=link.key == self._key)  # The party goes on, on a server that is not ours.
        self._key = link.key
        if self.server and self.server.is_at(link.place):  # The key is for no other server.
            link.send(requests.Own(self.server.owner_key))

    def _abandon(self, for_certain: bool) -> None:
        if self.take_over:
            self.take_over.abandon(for_certain)
        self.take_over = None

    def _close_signpost(self) -> None:
        if self._signpost:
            self._signpost.close()
        self._signpost = None

    def _close_servers(self) -> None:
        self._close_signpost()
        if self.server:
            self.server.close()

    def close(self) -> None:
        self._abandon(for_certain=False)
        self._close_servers()
