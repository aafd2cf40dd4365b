"""How to play Plump, as a room's options have it."""

from netgame.games.contract import Rules, Step
from netgame.games.options import Options
from netgame.games.table import clock_rules


def rules(options: Options) -> Rules:
    trumps = options["trump"] == "turned"
    steps = [
        Step(
            "trick",
            "Tricks",
            "Each plays one card, of the first card's suit if they can. The highest of that suit takes the trick.",
        ),
        Step("trump", "Trumps", "One turned card names the trump suit. Any trump beats all other suits."),
        Step("bid", "Bid", "See your hand, then say how many tricks you will take. Take exactly that many."),
        Step("score", "Score", _scoring(options)),
    ]
    back = " and grow back" if options["deals"] == "down-up" else ""
    leader = "The highest bidder" if options["lead"] == "highest-bid" else "The first bidder"
    details = [
        f"Hands shrink from {options['cards']} cards to one{back}, a card at each deal. The highest total wins.",
        "The dealer bids last, and may not make the bids add up to the number of tricks, so somebody must miss."
        if options["hook"]
        else "The dealer bids last. The bids may add up to the number of tricks.",
        f"{leader} leads the first trick, and after that whoever took the last. The ace is high.",
        _void(trumps, bool(options["must_trump"])),
        *clock_rules(options, "a random card is played for you, or a sensible bid made"),
    ]
    return Rules([step for step in steps if trumps or step.picture != "trump"], details)


def _scoring(options: Options) -> str:
    if options["scoring"] == "oh-hell":
        return "Each trick scores 1, and an exact bid 10 more."
    return "An exact bid scores 10 plus the bid, and an exact zero 5. A miss is a plump: nothing."


def _void(trumps: bool, must_trump: bool) -> str:
    if not trumps:
        return "There are no trumps. With no card of the suit that was led, play any: it cannot win."
    duty = "you must play a trump if you hold one" if must_trump else "you may play a trump or any other card"
    return f"With no card of the suit that was led, {duty}. The highest trump takes the trick."
