"""The owner's desk: the break, the projector's room, who has been removed, and whom a cup waits for."""

from msgspec.structs import replace

from netgame.protocol import updates
from netgame.protocol.codes import Kind
from netgame.server.party.access import Access
from netgame.server.party.context import Context
from netgame.server.party.cup.cups import Cups
from netgame.server.party.players import Player, Players
from netgame.server.party.room.room import Room
from netgame.server.party.room.rooms import Rooms


def _public(orders: updates.Desk) -> updates.Desk:
    """The part that every guest is told."""
    return updates.Desk(orders.on_break, orders.spotlight, reigning=orders.reigning)


class Desk:
    def __init__(self, context: Context, players: Players, rooms: Rooms, access: Access, cups: Cups) -> None:
        self._context = context
        self._players = players
        self._rooms = rooms
        self._access = access
        self._cups = cups
        self.spotlight: Room | None = None
        self._told = self._orders()
        self._was_on_break = False
        self._break_began = context.now

    def set_break(self, on: bool) -> None:
        context = self._context
        if on == context.on_break:
            return
        context.outbox.store(lambda store: store.set_break(on), news_for=self._players.values())
        self._freeze(on)
        text = "A break: every match and clock stands still." if on else "The break is over."
        context.outbox.tell(self._players.values(), Kind.PAUSE, text)

    def hold(self, on: bool) -> None:
        """Begin or end a hand-over's break. It is not stored, so the next server has only a break of the owner's."""
        if on:
            self._was_on_break = self._context.on_break
        self._freeze(on or self._was_on_break)

    def _freeze(self, on: bool) -> None:
        context = self._context
        if not context.on_break:
            self._break_began = context.now
        context.on_break = on
        if not on:
            # Whoever has closed a lid meanwhile gets as long to come back as after a drop just now.
            for player in self._players.values():
                player.gone_since = context.now
        for room in list(self._rooms.values()):
            self._rooms.act(room, room.publish)

    def _orders(self) -> updates.Desk:
        room = self.spotlight
        return updates.Desk(
            on_break=self._context.on_break,
            spotlight=room.name if room and not room.closed else "",
            removed=self._access.removed,
            applicants=self._access.applicants.listed,
            awaited=self._cups.awaited,
            without_device=self._cups.without_device,
            plans=self._context.plans,
            reigning=self._context.reigning,
        )

    def _for(self, player: Player) -> updates.Desk:
        orders = self._told
        if not (player.session and player.session.owner):
            orders = _public(orders)
        return replace(orders, break_seconds=self._context.now - self._break_began) if orders.on_break else orders

    def publish(self) -> None:
        before, orders = self._told, self._orders()
        if orders != before:
            self._told = orders
            for_all = _public(before) != _public(orders)
            for player in self._players.values():
                if player.session and (for_all or player.session.owner):
                    self._context.outbox.send(player, self._for(player))

    def show(self, player: Player) -> None:
        if (orders := self._for(player)) != updates.Desk():
            self._context.outbox.send(player, orders)
