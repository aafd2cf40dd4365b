"""The words that programs steer with, as keys."""

from netgame.games.arena.keys import BY_NAME

BY_KEYS = {keys: word for word, keys in BY_NAME.items()}


class Steering:
    """One seat's words in one round."""

    def __init__(self, square: bool) -> None:
        self._square = square
        self._last: str | None = None

    def keys(self, word: str | None) -> int | None:
        """The keys to send, or None if the word changes nothing.

        Keys beyond 20 a second are merged, so repeating a held one would delay the next real change.
        """
        if word is None:
            return None
        check_word(word)
        word = meant(word, self._square)
        is_turn = self._square and word != "straight"
        if word == self._last and not is_turn:
            return None
        self._last = word
        return BY_NAME[word]


def meant(word: str, square: bool) -> str:
    """Return the word to act on. Where each press is a turn no keys boost, and holding both would swallow the next."""
    return "straight" if square and word == "boost" else word


def check_word(word: object) -> None:
    if not isinstance(word, str) or word not in BY_NAME:
        raise ValueError(f"direction must be one of {', '.join(BY_NAME)}, not {word!r:.60}.")
