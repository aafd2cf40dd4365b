"""What clients ask of the store. Each connection has one such question open at a time."""

from collections.abc import Callable

from netgame.protocol.codes import Kind, Title
from netgame.protocol.requests import GetKeepsake, GetRecords, GetReplay, SaveCup
from netgame.protocol.text import clean
from netgame.protocol.updates import Refusal, ReplayPart, Update
from netgame.server.party import memory
from netgame.server.party.effects import Refused, refusing
from netgame.server.party.handlers.call import Call
from netgame.store.records import Archive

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
    _ask(call, "show", memory.matches)


def get_keepsake(call: Call, _: GetKeepsake) -> None:
    _ask(call, "get_keepsake", call.parts.memory.keepsake)


def get_records(call: Call, request: GetRecords) -> None:
    name = clean(request.name) or call.player.name
    _ask(call, "get_records", lambda store: call.parts.memory.records(store, name))


def get_replay(call: Call, request: GetReplay) -> None:
    def look_up(store: Archive) -> Update:
        data = store.replay(request.id)
        if data is None:
            return Refusal("get_replay", Title.NO_SUCH_REPLAY, f"Match {request.id} has no replay. Pick another.")
        return ReplayPart(request.id, request.offset, len(data), data[request.offset : request.offset + _PART_BYTES])

    _ask(call, "get_replay", look_up)


def save_cup(call: Call, request: SaveCup) -> None:
    with refusing(Title.CANNOT_CHANGE_CUP):
        plans = call.parts.context.plans = memory.with_plan(call.parts.context.plans, request.name, request.text)
    call.outbox.store(lambda store: store.set_plans(plans), news_for=[call.player])
    call.tell(Kind.INFO, f"The cup “{clean(request.name)}” is {'saved' if request.text else 'forgotten'}.")
    call.parts.desk.publish()
