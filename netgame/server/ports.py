"""Opening the server's ports, with an error that names the port and the flag."""

import errno
import socket

from netgame.server import tcp, udp


class StartError(Exception):
    """One line with the cause and the cure."""


def _explain(error: OSError | UnicodeError, bind: str, port: int, flag: str) -> StartError:
    if isinstance(error, socket.gaierror | UnicodeError) or error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
        return StartError(f"{bind!r} is not an address of this machine. Give one with --bind, or leave it out.")
    cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
    return StartError(f"Port {port} {cause}. Choose another with {flag}.")


def open_telnet_port(bind: str, port: int) -> socket.socket:
    try:
        return tcp.listen(bind, port)
    except (OSError, UnicodeError) as error:
        raise _explain(error, bind, port, "--telnet-port, or pass --no-telnet") from None


def open_game_port(bind: str, port: int) -> tuple[socket.socket, socket.socket]:
    """TCP and UDP on one number. A free TCP port may be a busy UDP one, so port 0 takes a few tries."""
    tries = 1 if port else 20
    while True:
        listener = None
        try:
            listener = tcp.listen(bind, port)
            return listener, udp.bind_beside(listener)
        except (OSError, UnicodeError) as error:
            if listener:
                listener.close()
            tries -= 1
            if not tries or not listener:
                raise _explain(error, bind, port, "--port") from None
