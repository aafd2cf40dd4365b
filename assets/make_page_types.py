"""Declares for tsc what the server sends to the page, from the Python types: python -m assets.make_page_types"""

import json
from collections.abc import Iterable

from msgspec import inspect

from netgame.present.labels import LABELS
from netgame.server.web import messages
from netgame.system.assets import PAGE

TARGET = PAGE / "messages.d.ts"
_HEAD = """// Made by assets/make_page_types.py. Only tsc reads this.

type Outgoing = { type: string } & Record<string, any>;
"""
_PLAIN: dict[type, str] = {
    inspect.AnyType: "any",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "string",
}


def _union(members: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(members))


def _spell(kind: inspect.Type, declared: dict[type, str]) -> str:
    """The type in TypeScript. The classes that it names are added to `declared`."""
    match kind:
        case inspect.LiteralType():
            return _union(map(json.dumps, kind.values))
        case inspect.UnionType():
            return _union(_spell(member, declared) for member in kind.types)
        case inspect.CollectionType():
            return f"Array<{_spell(kind.item_type, declared)}>"
        case inspect.DictType():
            return f"Record<string, {_spell(kind.value_type, declared)}>"
        case inspect.StructType() if kind.cls.__name__ == "Request":
            return "Outgoing"
        case inspect.StructType() | inspect.NamedTupleType():
            # Both `present` and the games have a Step.
            name = f"{kind.cls.__name__}{'Tuple' if isinstance(kind, inspect.NamedTupleType) else ''}"
            if kind.cls not in declared:
                declared[kind.cls] = ""  # An action has a question, which has actions.
                declared[kind.cls] = _declare(name, kind, declared)
            return f"Net.{name}"
    return _PLAIN[type(kind)]


def _declare(name: str, kind: inspect.StructType | inspect.NamedTupleType, declared: dict[type, str]) -> str:
    if isinstance(kind, inspect.NamedTupleType):
        return f"  type {name} = [{', '.join(f'{f.name}: {_spell(f.type, declared)}' for f in kind.fields)}];"
    omits = kind.cls.__struct_config__.omit_defaults
    lines = [f"{kind.tag_field}: {json.dumps(kind.tag)}"] if kind.tag else []
    lines += [f"{f.name}{'?' if omits and not f.required else ''}: {_spell(f.type, declared)}" for f in kind.fields]
    return "\n".join([f"  interface {name} {{", *(f"    {line};" for line in lines), "  }"])


def declarations() -> str:
    declared: dict[type, str] = {}
    for kind in inspect.multi_type_info([messages.Catalogue, messages.Showing, messages.Looking, *messages.PASSED_ON]):
        _spell(kind, declared)
    labels = "".join(f"\n  | {json.dumps(label)}" for label in LABELS)
    return "\n".join([_HEAD, f"type Label ={labels};\n", "declare namespace Net {", *declared.values(), "}\n"])


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")
