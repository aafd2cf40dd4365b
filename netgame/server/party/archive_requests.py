"""What clients ask of the store. Each connection has one such question open at a time."""

from collections.abc import Callable

from netgame.protocol.requests import GetReplay
from netgame.protocol.updates import Matches, MatchInfo, Refusal, ReplayPart, Update
from netgame.server.party.effects import Refused, Send, Stored
from netgame.server.party.hall import Hall
from netgame.server.party.players import Session
from netgame.store.records import Archive

_MATCHES = 200
_PART_BYTES = 256 * 1024


def _ask(hall: Hall, session: Session, origin: str, look_up: Callable[[Archive], Update]) -> None:
    if session.reading:
        raise Refused("Still looking", "Wait for the answer to your last question.")
    session.reading = True

    def answer(update: Update | None) -> None:
        session.reading = False
        failure = Refusal(origin, "Cannot read the store", "Tell the person who runs the server.")
        hall.effects.append(Send((session.id,), update or failure))

    hall.effects.append(Stored(look_up, answer))


def list_matches(hall: Hall, session: Session) -> None:
    def look_up(store: Archive) -> Update:
        return Matches(
            [
                MatchInfo(
                    *(result.id, result.game, result.finished),
                    scores={entry.name: entry.score for entry in result.entries},
                    winners=[entry.name for entry in result.entries if entry.outcome != "lost"],
                    replay=result.replay,
                )
                for result in store.results(_MATCHES)
            ]
        )

    _ask(hall, session, "show", look_up)


def get_replay(hall: Hall, session: Session, request: GetReplay) -> None:
    def look_up(store: Archive) -> Update:
        data = store.replay(request.id)
        if data is None:
            return Refusal("get_replay", "No such replay", f"Match {request.id} has no replay. Pick another.")
        return ReplayPart(request.id, request.offset, len(data), data[request.offset : request.offset + _PART_BYTES])

    _ask(hall, session, "get_replay", look_up)
