"""Room options. Each is declared once; the window, telnet and `-o` all work from that."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Value = bool | int | float | str
Options = Mapping[str, Value]

_SWITCH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


def spell(value: object) -> str:
    """A value as one types it after `-o KEY=`."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:g}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Option:
    """A switch (a bool default), one of `choices`, any of `members`, or a number from `low` to `high`."""

    key: str
    label: str
    default: Value
    low: float = 0
    high: float = 0
    step: float = 1
    """How far one key press in the window moves a number."""
    choices: tuple[Value, ...] = ()
    zero: str = ""
    """What 0 stands for, where it is not a quantity: "no clock"."""
    members: tuple[str, ...] = ()
    """The value joins some of these with +. The `choices` are then the names of whole sets, which may be joined too."""

    @property
    def range(self) -> str:
        if isinstance(self.default, bool):
            return "true or false"
        if self.members:
            return f"one or more of {', '.join(map(spell, (*self.choices, *self.members)))}, joined by +"
        if self.choices:
            return " or ".join(map(spell, self.choices))
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.low:g} to {self.high:g}"

    def parse(self, given: object) -> Value:
        """Take a Python value or `-o` text; raise a ValueError that names the range."""
        text = (repr(given).removesuffix(".0") if isinstance(given, float) else spell(given)).strip().lower()
        value = self._read(text)
        if value is None:
            raise ValueError(f"{self.key} must be {self.range}, not {text[:40]!r}.")
        return value

    def _read(self, text: str) -> Value | None:
        if isinstance(self.default, bool):
            return _SWITCH.get(text)
        if self.members:
            words = dict.fromkeys(text.replace("+", " ").replace(",", " ").split())
            return "+".join(words) if words and words.keys() <= {*self.members, *self.choices} else None
        if isinstance(self.default, int) and re.fullmatch(r"[1-9][0-9]{0,2}([.,][0-9]{3})+", text):
            text = re.sub("[.,]", "", text)  # For a whole number, 3,000 and 3.000 both mean three thousand.
        if self.choices:
            return next((choice for choice in self.choices if spell(choice) == text), None)
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            return None
        if not self.low <= number <= self.high:
            return None
        if isinstance(self.default, float):
            return number
        return int(number) if number.is_integer() else None

    def stepped(self, value: Value, direction: int) -> Value:
        """The next value up (1) or down (-1)."""
        if isinstance(self.default, bool):
            return not value
        if self.choices:
            at = self.choices.index(value) if value in self.choices else -direction
            return self.choices[(at + direction) % len(self.choices)]
        return self.parse(round(min(max(float(value) + direction * self.step, self.low), self.high), 3))

    def show(self, value: Value) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        if self.members and "+" in str(value):
            return f"{str(value).count('+') + 1} chosen"
        return self.zero if self.zero and value == 0 else spell(value)


def resolve(declared: Sequence[Option], given: Mapping[str, object] | None, owner: str) -> dict[str, Value]:
    """Return every declared option's value: the given one, checked, or else the default."""
    if given is not None and not isinstance(given, Mapping):
        raise ValueError("options must map each option's key to its value.")
    known = {option.key: option for option in declared}
    values = {option.key: option.default for option in declared}
    for key, value in (given or {}).items():
        option = known.get(str(key).strip().lower().replace("-", "_"))
        if option is None:
            offer = f"Its options are {', '.join(known)}." if known else "It has none."
            raise ValueError(f"{owner} has no option {str(key)[:40]!r}. {offer}")
        values[option.key] = option.parse(value)
    return values


def split_pairs(pairs: Iterable[str]) -> dict[str, str]:
    """Read `KEY=VALUE` words."""
    values = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise ValueError(f"Write an option as KEY=VALUE, not {pair[:40]!r}.")
        values[key.strip()] = value.strip()
    return values
