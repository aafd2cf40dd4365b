"""What clients ask of the store. Each connection has one such question open at a time."""

from collections.abc import Callable

from netgame.protocol.codes import Title
from netgame.protocol.requests import GetReplay
from netgame.protocol.updates import Matches, MatchInfo, Refusal, ReplayPart, Update
from netgame.server.party.effects import Refused
from netgame.server.party.handlers.call import Call
from netgame.store.records import Archive

_MATCHES = 200
_PART_BYTES = 256 * 1024


def _ask(call: Call, origin: str, look_up: Callable[[Archive], Update]) -> None:
    outbox, session = call.outbox, call.session
    if session.looking_up:
        raise Refused(Title.STILL_LOOKING, "Wait for the answer to your last question.")
    session.looking_up = True

    def answer(update: Update | None) -> None:
        session.looking_up = False
        failure = Refusal(origin, Title.CANNOT_READ_STORE, "Tell the person who runs the server.")
        outbox.send_to([session.id], update or failure)

    outbox.store(look_up, answer)


def list_matches(call: Call) -> None:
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

    _ask(call, "show", look_up)


def get_replay(call: Call, request: GetReplay) -> None:
    def look_up(store: Archive) -> Update:
        data = store.replay(request.id)
        if data is None:
            return Refusal("get_replay", Title.NO_SUCH_REPLAY, f"Match {request.id} has no replay. Pick another.")
        return ReplayPart(request.id, request.offset, len(data), data[request.offset : request.offset + _PART_BYTES])

    _ask(call, "get_replay", look_up)
