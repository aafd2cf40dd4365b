"""A phone's way to the server, which a test can break as Wi-Fi breaks: in silence."""

import selectors
import socket
import threading
from contextlib import suppress


class Wifi:
    def __init__(self, address, port):
        self._server = address, port
        self._listener = socket.create_server((address, 0))
        self.url = f"http://{address}:{self._listener.getsockname()[1]}/"
        self.up = self.down = True
        """Whether bytes get to the server, and from it. A connection that has lost any stays silent for good."""
        self.refusing = False
        """Whether every connection is closed at once, as when no server runs."""
        self.blocks_sockets = False
        self.sockets_tried = 0
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._silent, self._open = set(), True
        self._thread = threading.Thread(target=self._carry, daemon=True)
        self._thread.start()

    def _carry(self):
        while self._open:
            for key, _ in self._selector.select(0.05):
                if key.fileobj is self._listener:
                    phone, server = self._listener.accept()[0], socket.create_connection(self._server)
                    self._selector.register(phone, selectors.EVENT_READ, (server, "up"))
                    self._selector.register(server, selectors.EVENT_READ, (phone, "down"))
                elif key.fileobj.fileno() >= 0:
                    self._pass_on(key.fileobj, *key.data)

    def _pass_on(self, source, target, way):
        with suppress(OSError):
            data = source.recv(1 << 16)
            is_socket = data.startswith(b"GET /play")
            self.sockets_tried += is_socket
            if data and not self.refusing and not (is_socket and self.blocks_sockets):
                if not getattr(self, way):
                    self._silent.add(source)
                if source not in self._silent:
                    target.sendall(data)
                return
        for end in (source, target):
            self._selector.unregister(end)
            end.close()

    def close(self):
        self._open = False
        self._thread.join()
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()
