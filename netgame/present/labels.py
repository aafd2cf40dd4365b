"""The fixed words of the browser's page, which has none of its own beyond the door and the state of the connection.

Each `{}` stands for a value that the page supplies. Where a label has two forms with a `|` between them, the first is
for when its first value is 1.
"""

from netgame.games.contract import Game
from netgame.games.table import counted
from netgame.present.model import Question

_AROUND = {
    "close": "Close",
    "cancel": Question("").cancel,
    "ok": "OK",
    "menu": "Menu",
    "chat": "Chat",
    "send": "Send",
    "noChat": "Nobody has said anything yet.",
    "toRoom": "To the room",
    "toLobby": "To the lobby",
    "cup": "The cup",
    "party": "The party",
    "logOut": "Log out",
    "less": "{}: less",
    "more": "{}: more",
    "andMore": "and {} more",
    "howToPlay": "How to play {}",
    "inShort": "In short",
    "details": "Details",
    "thisIsYou": "This is you",
    "yourTeam": "You are in team {}",
    "with": "with {}",
    "notReady": "not ready",
}
_ARENA = {
    "controllerOnly": "Controller only",
    "showArena": "Show the arena here",
    "you": "You",
    "team": "Team",
    "getReady": "Get ready",
    "go": "Go!",
    "playSoon": "You play soon",
    "onBigScreen": "This is you on the big screen",
    "onlyWatching": "You are watching. The menu brings the arena back.",
    "crashed": "crashed",
    "intoWall": "You crashed into the wall",
    "intoOwn": "You crashed into your own line",
    "intoRival": "You crashed into {}'s line",
    "timeLeft": "{} left",
}
_TABLES = {
    "dealing": "Dealing…",
    "watching": "Watching",
    "offline": "offline",
    "botPlays": "bot plays",
    "hasLeft": "has left",
    "extraTime": "+2 min",
    "wait": "Wait",
    "pickCard": "Pick a card",
    "play": "Play {}",
    "points": "{} point|{} points",
    "pts": "{} pt|{} pts",
    "pickMove": "Tap a move to pick it, and again to play it.",
    "deal": "Deal {}",
    "scoreSheet": "Score sheet",
}
_SMALL_GAMES = {
    "square": "Square {} {}",
    "pickSquare": "Pick a square",
    "endTurn": "End turn",
    "youPlay": "you play {}",
    "plays": "plays {}",
    "guess": "Guess",
    "delete": "Delete",
    "higher": "▲ higher",
    "lower": "▼ lower",
    "right": "✓ right",
    "range": "{} to {}",
    "tries": "{} try|{} tries",
}
_PLUMP = {
    "noBid": "no bid",
    "hasBid": "bid {}",
    "tricks": "{} of {}",
    "took": "took {} of {}",
    "dealer": "Dealer",
    "dealerMark": "D",
    "takesIt": "takes it",
    "tookIt": "took it",
    "first": "first",
    "trump": "Trump {}",
    "noTrump": "No trump",
    "dealOf": "Deal {} of {}",
    "cardsAndBids": "{} card, {} bid|{} cards, {} bid",
    "bid": "Bid {}",
    "pickBid": "Pick a bid",
    "scores": "Scores",
    "lastTrick": "Last trick",
    "noTrick": "No trick has been taken yet.",
    "plump": "Plump",
}
_MILLE_BORNES = {
    "dealTotal": "Deal",
    "matchTotal": "Match",
    "extend": "Extend",
    "finish": "Finish",
    "finishOrExtend": "Finish, or drive on?",
    "pass": "Pass",
    "coup": "Coup fourré!",
    "mayCoup": "Coup fourré?",
    "byCoup": "By coup fourré: {}",
    "youAreHit": "You are hit!",
    "hitBy": "By {}. {}",
    "new": "new",
    "aim": "Tap the car that it is to hit.",
    "pickDiscard": "Pick one to discard",
    "discard": "Discard",
    "discarded": "Discarded: {}",
    "yourCar": "Your car",
    "onCar": "On the car",
    "limit": "Limit",
    "safeties": "Safeties",
    "distance": "Distance",
    "matchTo": "Match to {}",
    "oneDeal": "One deal",
    "toScores": "scores \u203a",
    "trip": "Deal {}: {} km",
    "km": "{} km",
    "drawPile": "Draw {}",
}
LABELS = _AROUND | _ARENA | _TABLES | _SMALL_GAMES | _PLUMP | _MILLE_BORNES


def player_range(game: Game) -> str:
    fewest, most = game.min_players, game.max_players
    return counted(most, "player") if fewest == most else f"{fewest}\u2013{most} players"
