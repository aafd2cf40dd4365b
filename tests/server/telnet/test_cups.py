import pytest

from tests.server.telnet.terminals import Lan


@pytest.fixture
def party():
    lan = Lan()
    owner, *guests = lan.log_in("Ann", "Bo", "Cy")
    owner.type(f"#owner {lan.party.owner_key}")
    return lan, owner, *guests


def play_until(lan, terminals, words):
    """Returns all that the first was shown."""
    seen = ""
    for _ in range(300):
        for terminal in terminals:
            seen += terminals[0].text()
            if terminal.dialect._screen.table and terminal.view["legal"]:
                terminal.type(terminal.view["legal"][0])
        lan.wait(1)
        if words in (seen := seen + terminals[0].text()):
            return seen
    raise AssertionError(seen[-2000:])


def test_a_terminal_runs_a_cup_and_the_others_only_play(party):
    lan, ann, bo, cy = party
    assert "#cup short: about" in bo.type("#cup").text()
    ann.type("#cup Plump cards=2 deals=down pace=0, tron; final: Tic Tac Toe pace=0")
    text = bo.text()
    assert (
        "Event 1 of 2: Plump." in text
        and "takes the trick" in text
        and "in 20 s" in text
        and "Table 1: Ann, Bo and Cy." in text
    )
    assert "final: tictactoe pace=0" in bo.type("#cup").text()
    bo.type("#ready"), lan.wait(1)
    assert "Not ready: Ann and Cy." in bo.text()
    seen = play_until(lan, [bo, ann, cy], "+------")
    assert "=== Plump ===" in seen and "Cup points" in seen and "so it is skipped" in seen and "The final" in seen
    assert "Another round" not in seen and "#start" not in seen


def test_losing_a_match_needs_a_confirmation_that_does_not_linger(party):
    _, ann, bo, cy = party
    bo.type("#ask Cy"), cy.type("#yes")
    assert ann.type("#confirm").text() == "There is nothing to confirm."
    assert "TicTacToe is on" in (text := ann.type("#next plump").text()) and "#confirm" in text
    ann.type("#confirm")
    assert "Next game for everyone: Plump." in cy.text()
    assert ann.type("#confirm").text() == "There is nothing to confirm."


@pytest.mark.parametrize("order", ["#cup {}", "#next {}", "#next guess\n#add {}", "#cup guess, final {}"])
@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("millebornes", "millebornes trip=700 target=0"),
        ("millebornes pace=0", "millebornes trip=700 target=0 pace=0"),
        ("plump deals=down-up", "plump cards=5 deals=down-up"),
    ],
)
def test_an_event_is_short_unless_told_otherwise_however_it_is_ordered(party, order, typed, played):
    _, ann, bo, _ = party
    for line in order.format(typed).splitlines():
        ann.type(line)
    assert played in bo.type("#cup").text()


def test_the_owner_is_shown_what_an_order_did(party):
    lan, ann, bo, _ = party
    ann.type("#cup tictactoe, plump").text(), bo.text()
    assert "3. guess 1 min" in ann.type("#add guess").text()
    assert "2. plump cards=5 deals=down skipped" in ann.type("#skip 2").text()
    ann.type("#project tictactoe"), lan.wait(1)
    assert ann.text() == "The projector shows tictactoe."
    ann.type("#project"), lan.wait(1)
    assert ann.text() == "The projector chooses by itself."
    assert "projector" not in bo.text()


def test_the_desk(party):
    lan, ann, bo, cy = party
    ann.type("#announce Pizza is here")
    assert bo.text() == "*** Ann announces: Pizza is here ***"
    bo.type("#ask Cy"), cy.type("#yes"), ann.type("#break")
    assert "It is a break" in bo.type("#5").text()
    ann.type("#resume"), bo.type("#5")
    assert "has no result" in ann.type("#void tictactoe").text() and "Ann has voided the match" in cy.text()
    ann.type("#ban Cy"), ann.type("#unban cy")
    assert "Hello Cy" in lan.connect().type("#name Cy").text()
    assert "#owner KEY" in bo.type("#next tron").text()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("#cup chess", "no game called 'chess'"),
        ("#cup plump cards=11", "cards must be"),
        ("#cup plump tron", "Put a comma"),
        ("#cup plump cards 5", "KEY=VALUE"),
        ("#cup final tron", "1 to 30 events"),
        ("#cup tron, final", "An event is missing"),
        ("#skip two", "event's number"),
        ("#go", "No cup is on"),
    ],
)
def test_a_wrong_order_names_its_cause(party, line, cause):
    assert cause in party[1].type(line).text()


def test_a_terminal_hears_whom_the_cup_waits_for_and_its_owner_goes_on(party):
    lan, ann, bo, cy = party
    ann.type("#cup plump, final kurve"), lan.wait(1)
    assert "cannot play the final without the window or a browser" in " ".join(ann.text().split())
    assert "(not ready)" in ann.type("#cup").text() and "(not ready)" not in bo.type("#cup").text()
    ann.type("#go"), bo.drop(), cy.drop(), lan.wait(1)
    assert "Waiting for Bo and Cy to come back. Type #go" in ann.text()
    assert "finish last" in ann.type("#go").type("#finish").text()
    assert "Ann has ended the match" in ann.type("#confirm").text()


@pytest.mark.parametrize("lag", [0.0, 0.1, 1.0])
def test_a_result_in_a_cup_is_followed_by_what_comes_next_and_by_no_offer(lag):
    """The cup's own news comes with the result or some time after it, as the last move falls between two looks."""
    lan = Lan()
    ann, bo = lan.log_in("Ann", "Bo")
    ann.type(f"#owner {lan.party.owner_key}").type("#cup tictactoe pace=0, final tictactoe pace=0")
    for then in ("The standings follow in a moment.", "The final is over."):
        while "#ready" not in bo.text():
            lan.wait(1)
            assert lan.now < 200
        ann.type("#ready"), bo.type("#ready"), lan.wait(1)
        for _ in range(30):
            lan.now += lag
            mover = next(terminal for terminal in (ann, bo) if terminal.view["legal"])
            if "Final scores" in (seen := mover.type(mover.view["legal"][0]).text()):
                break
            lan.wait(1)
        lan.wait(2)
        after = f"{seen} {mover.text()}".partition("Final scores")[2]
        assert after.strip().endswith(then) and after.count(then) == 1
        assert not any(words in after for words in ("Type #", "still playing", "Final scores"))
