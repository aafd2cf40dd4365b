import select
import socket
import sys

import pytest

from netgame.protocol import frames, requests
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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SO_RCVLOWAT.")
@pytest.mark.parametrize("tail", range(1, 6))
def test_chasers_alone_are_not_read_but_the_last_bytes_of_a_frame_are(tail):
    frame = frames.encode(requests.Ping())
    with tcp.listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()) as guest:
        guest.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setblocking(True)
        connection = tcp.Connection(1, listener.accept()[0], Frames())

        def after(data, patience=10):
            guest.sendall(data)
            if not select.select([connection.socket], [], [], patience)[0]:
                return None
            messages = list(connection.dialect.read(connection.read()))
            connection.await_more()
            return messages

        assert after(frame) == [requests.Ping()]
        assert after(frame[:3], patience=0) is None
        assert after(frame[3:-tail]) == []
        assert after(frame[-tail:]) == [requests.Ping()]
        connection.close()
