"""Records whose each name is. A rejoin code outlasts its player's connection, their lobby place and the server."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from netgame.protocol.identity import bound_code, companion_code, digest
from netgame.protocol.text import fold
from netgame.server.party import limits
from netgame.server.party.context import Context
from netgame.server.party.players import Player, Players, restore_player
from netgame.store.records import PLAYER_SECONDS, SavedPlayer


class _Claim(NamedTuple):
    player: SavedPlayer
    key: str
    """The folded name."""
    until: float


def _phone_hash(keyboard: SavedPlayer, companion: str) -> bytes:
    """Return the hash of the code with which a companion comes in by a screen of their own."""
    return digest(companion_code(keyboard.code_hash, companion))


class Roster:
    """The rejoin codes that are valid. A free name needs none, so it can have several, and the oldest is strongest."""

    def __init__(self, context: Context, players: Players, saved: list[SavedPlayer], fingerprint: str) -> None:
        """Those who were here before a restart count as just dropped. `players` has those who sit in a match."""
        self._context = context
        self._players = players
        self._claims: dict[bytes, _Claim] = {}
        """By the code's hash, oldest first."""
        for known in saved:
            self._add(known)
        self._unbound = {digest(bound_code(one.code_hash, fingerprint)): one.code_hash for one in saved if one.exposed}
        """The codes that a window may have stored with no key, by the hash of what it then gives in their place."""
        newest = {claim.key: claim.player for claim in self._claims.values()}
        for key, player in players.items():
            if key not in newest:  # Their match is older than a code is kept.
                self.save(player)
        # A name that has since gone to someone at a keyboard stays theirs, as it did before the restart.
        phones = {fold(name): _phone_hash(known, name) for known in newest.values() for name in known.companions}
        for key, known in newest.items():
            if key not in players and phones.get(key, known.code_hash) != known.code_hash:
                continue
            player = players.setdefault(key, restore_player(known, context.now))
            player.resume(known)  # A match's copy may be older.
            player.companions = known.companions[:]
            player.projector |= known.projector  # One with gamepads has seats, as a player does.

    def _add(self, known: SavedPlayer) -> None:
        self._claims[known.code_hash] = _Claim(known, fold(known.name), self._context.now + PLAYER_SECONDS)

    def _drop(self, code_hashes: list[bytes]) -> None:
        for code_hash in code_hashes:
            del self._claims[code_hash]
        if code_hashes:
            self._context.outbox.store(lambda store: store.drop_players(code_hashes))

    def _drop_if(self, is_over: Callable[[_Claim], bool]) -> None:
        self._drop([code_hash for code_hash, claim in self._claims.items() if is_over(claim)])

    def _is_in_use(self, claim: _Claim) -> bool:
        player = self._players.get(claim.key)
        return player is not None and player.code_hash == claim.player.code_hash

    def holder(self, code_hash: bytes) -> SavedPlayer | None:
        """Return the stored login that a code belongs to, if the code is still valid."""
        if (old := self._unbound.pop(code_hash, None)) in self._claims:
            self._rebind(self._claims[old], code_hash)
        claim = self._claims.get(code_hash)
        return claim.player if claim and self._is_valid(claim) else None

    def _is_valid(self, claim: _Claim) -> bool:
        return self._context.now < claim.until or self._is_in_use(claim)

    def _rebind(self, claim: _Claim, code_hash: bytes) -> None:
        """Give a claim a new code, and leave it its place in the order."""
        if self._is_in_use(claim):
            self._players[claim.key].code_hash = code_hash
        old, new = claim.player.code_hash, claim._replace(player=replace(claim.player, code_hash=code_hash))
        self._claims = dict((code_hash, new) if key == old else (key, one) for key, one in self._claims.items())
        self._rewrite(new)
        self._context.outbox.store(lambda store: store.drop_players([old]))

    @property
    def logins(self) -> list[SavedPlayer]:
        """The players whose codes are valid, oldest first."""
        return [claim.player for claim in self._claims.values() if self._is_valid(claim)]

    def last_login(self, name: str) -> SavedPlayer | None:
        """Return the newest login under a name whose code is still valid."""
        return next(filter(None, map(self.holder, reversed(self._code_hashes(name)))), None)

    def _code_hashes(self, name: str) -> list[bytes]:
        key = fold(name)
        return [code_hash for code_hash, claim in self._claims.items() if claim.key == key]

    def save(self, player: Player) -> None:
        """Store a player after a login or a change. That ends the later claims to their name."""
        known = replace(player.saved(), faces=self._context.faces.at_keyboard(player.names))
        is_new = known.code_hash not in self._claims
        self._add(known)
        self._context.outbox.store(lambda store: store.add_player(known), news_for=[player] if is_new else [])
        self._release_companions(player)
        rivals = self._code_hashes(player.name)
        place = rivals.index(player.code_hash)
        self._drop(rivals[place + 1 :])
        if place >= limits.CODES_A_NAME:
            self._drop([rivals[1]])
        if len(self._claims) > limits.CODES:
            self._make_room()

    def _release_companions(self, player: Player) -> None:
        """Take this player's names off forgotten keyboards, which must not come back with them."""
        keys = set(map(fold, player.names))
        for claim in self._claims.values():
            kept = [
                name
                for name in claim.player.companions
                if fold(name) not in keys or player.code_hash == _phone_hash(claim.player, name)
            ]
            if kept != claim.player.companions and not self._is_in_use(claim):
                self._rewrite(claim._replace(player=replace(claim.player, companions=kept)))

    def _rewrite(self, claim: _Claim) -> None:
        self._claims[claim.player.code_hash] = claim
        self._context.outbox.store(lambda store: store.add_player(claim.player))

    def _make_room(self) -> None:
        """Drop an idle code of the machine that has the most, so that a flood of names pushes out only its own."""
        ((busiest, _),) = Counter(claim.player.address for claim in self._claims.values()).most_common(1)
        idle = [claim for claim in self._claims.values() if not self._is_in_use(claim)]
        idle.sort(key=lambda claim: claim.player.address != busiest)
        self._drop([claim.player.code_hash for claim in idle[:1]])

    def give_up(self, player: Player) -> None:
        """End the code of a player who logs out."""
        self._drop_if(lambda claim: claim.player.code_hash == player.code_hash)

    def revoke(self, name: str) -> None:
        """End every code of a name."""
        self._drop(self._code_hashes(name))

    def begin_party(self) -> None:
        """End the codes of those who have gone: with the standings goes all that those protected."""
        self._drop_if(lambda claim: not self._is_in_use(claim))
