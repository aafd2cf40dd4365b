"""A message's fields as docs/protocol.md writes them."""

from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from msgspec import structs

from netgame.protocol import fields as kinds

NAMED = {
    getattr(kinds, n): n.lower() for n in ("Word", "Text", "Count", "Points", "Index", "Seconds", "Secret", "Options")
} | {kinds.PartyId: "party"}


def spell(hint):
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in NAMED:
        return NAMED[hint]
    if origin is Annotated:
        return f"{arguments[1].ge} to {arguments[1].le}" if arguments[0] is int else spell(arguments[0])
    if origin in (Union, UnionType):
        return " or ".join(map(spell, arguments))
    if origin is Literal:
        return "/".join(f'"{word}"' for word in arguments)
    if origin:
        return f"[{spell(arguments[0])}]" if origin is list else f"{{{spell(arguments[1])}}}"
    return {NoneType: "nil", bytes: "bin"}.get(hint, hint.__name__.replace("Any", "any"))


def fields(kind):
    hints = get_type_hints(kind, include_extras=True)
    return ", ".join(
        f"`{field.name}`{'?' * (not field.required)} {spell(hints[field.name])}"
        + (f" = {str(field.default).lower()}" if isinstance(field.default, int | str) and field.default else "")
        for field in structs.fields(kind)
    )
