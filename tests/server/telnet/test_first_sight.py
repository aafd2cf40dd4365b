from netgame.games.millebornes.cards import SAFETIES
from tests.server.telnet.terminals import Lan


def test_a_hint_and_the_rules_of_this_room_in_words():
    ann, bo = Lan().log_in("Ann", "Bo")
    ann.type("#new Plump cards=3 deals=down")
    bo.type("#join Plump")
    ann.type("#start")
    assert "from 3 cards to one," in bo.type("#help plump").text()
    assert ann.type("#hint").text().startswith("Hint: Bid ")
    assert "Flat tyre Spare tyre Puncture-proof" in bo.type("#help Mille Bornes").text()


def test_a_safety_is_discarded_only_when_asked_for_twice():
    ann, bo = Lan().log_in("Ann", "Bo")
    ann.type("#new millebornes pace=0")
    bo.type("#join millebornes")
    ann.type("#start")
    while not (held := set(SAFETIES) & set((mover := ann if ann.view["legal"] else bo).view["hand"])):
        mover.type(mover.view["legal"][-1])
    card = min(held)
    asked = mover.type(f"Discard  {card}").text()
    assert "scores 100" in asked and "Your turn" in asked and card in mover.view["hand"]
    mover.type(f"discard {card}")
    assert card not in mover.view["hand"]
