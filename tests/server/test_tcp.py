import socket

import pytest

from netgame.server import tcp
from netgame.server.dialect import Frames


@pytest.mark.parametrize("like_windows", [False, True])
def test_the_system_queues_little_for_a_guest_that_does_not_read(monkeypatch, like_windows):
    if like_windows:
        monkeypatch.delattr(socket, "TCP_NOTSENT_LOWAT", raising=False)
    with tcp.listen("127.0.0.1", 0) as listener, socket.socket() as guest:
        guest.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        guest.connect(listener.getsockname())
        listener.setblocking(True)
        connection, snapshots = tcp.Connection(1, listener.accept()[0], Frames()), 0
        while not connection.behind:
            connection.unsent += bytes(1000)
            assert connection.flush()
            snapshots += 1
        connection.close()
    assert snapshots <= 20  # A third of a second.
