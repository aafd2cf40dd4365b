"""The owner's window lets in a phone that has lost its rejoin code."""

import socket

from netgame.protocol import VERSION, frames, requests, updates


def test_one_click_at_the_desk_gives_a_phone_its_seat_back(desk, server):
    desk.join().app.visit.send(requests.Own(server.owner_key))
    bo = server.client("Bo")
    bo.create("plump", {"turn_seconds": 0})
    bo.add_bot()
    bo.start()
    server.drop(bo, 600)
    with socket.create_connection(("127.0.0.1", server._server.port), 10) as phone:
        phone.sendall(frames.encode(requests.Login(VERSION, "bo", naps=True)))
        desk.run(1.5)
        assert "Number 1 asks to come in as Bo" in desk.texts
        desk.press("f2")
        desk.click("Bo (number 1)")
        desk.run(0.5)
        *_, table = [one for one in frames.update_reader().feed(phone.recv(1 << 16)) if isinstance(one, updates.Table)]
    assert table.view["hand"] == bo.view["hand"] and "Bo (number 1)" not in desk.texts
