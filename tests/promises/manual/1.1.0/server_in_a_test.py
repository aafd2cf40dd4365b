from netgame.testing import Server

with Server() as server:
    ann, bo = server.client("Ann"), server.client("Bo")
    ann.create("tictactoe", name="den")
    bo.join("den")
    ann.start()
    ann.play("5")
    server.drop(bo)
    server.advance(1)
    bo.wait(lambda: bo.my_turn)
    assert bo.reconnects == 1 and "5" not in bo.view["legal"]
