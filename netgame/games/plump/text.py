"""Plump in words: the table for telnet, the status line and the log."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from netgame.games.plump.cards import SUIT_NAMES, card_name, suit_of
from netgame.games.plump.moves import refusal
from netgame.games.plump.view import Play, PlumpEvent, PlumpView
from netgame.games.table import counted, join_names

# Twenty deals of three columns each leave exactly this much of a line.
_NAME_COLUMNS = 20
_SEAT_ROW = "{:1} {} {:<10} {:>3} {:>5}  {:<6}  {:<10} {:<9} {:>5}"


def picture(view: PlumpView, names: Sequence[str]) -> list[str]:
    blocks = [[_heading(view)], _seats(view, names), _sheet(view, names), _hand(view)]
    return [line.rstrip() for block in blocks if block for line in ["", *block]][1:]


def status(view: PlumpView, names: Sequence[str]) -> str:
    if view["winners"]:
        return _result(view["winners"], max(view["scores"]), names)
    seat = view["to_move"][0]
    task = "bid" if view["phase"] == "bidding" else "play" if view["trick"] else "lead"
    if seat != view["seat"]:
        return f"Waiting for {names[seat]} to {task}."
    if task == "bid":
        but = "" if view["forbidden_bid"] is None else f", but not {view['forbidden_bid']}"
        return f"Your turn: bid from 0 to {len(view['hand'])}{but}."
    if task == "lead":
        return "Your turn: lead any card."
    led = view["trick"][0]["card"][1]
    if view["legal"][0][1] == led:
        return f"Your turn: follow {SUIT_NAMES[led]}."
    way = "any card" if view["legal"] == view["hand"] else "a trump"
    return f"Your turn: you have no {SUIT_NAMES[led]}, so play {way}."


def tell(event: PlumpEvent, names: Sequence[str]) -> str:
    match event["kind"]:
        case "deal":
            cards = counted(event["size"], "card")
            return f"{names[event['seat']]} deals {cards}; {_trumps(event['trump_card'])}."
        case "bid":
            return f"{names[event['seat']]} bids {event['bid']}."
        case "card":
            return f"{names[event['seat']]} plays {card_name(event['card'])}."
        case "trick":
            return f"{names[event['seat']]} takes the trick with {card_name(event['card'])}."
        case "score":
            results = map(_deal_result, names, event["bids"], event["taken"], event["points"])
            return f"Deal {event['deal'] + 1}: {join_names(list(results))}."
        case _:
            return _result(event["winners"], event["score"], names)


def _deal_result(name: str, bid: int, taken: int, points: int) -> str:
    if bid == taken:
        return f"{name} scores {points}"
    return f"{name} plumps" + (f" with {counted(points, 'point')}" if points else "")


def _result(winners: Sequence[int], score: int, names: Sequence[str]) -> str:
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{join_names([names[seat] for seat in winners])} {verb} with {counted(score, 'point')}."


def _trumps(trump_card: str | None) -> str:
    suit = suit_of(trump_card)
    return f"{SUIT_NAMES[suit]} are trump" if suit else "there is no trump"


def _heading(view: PlumpView) -> str:
    sizes, deal, turned = view["deal_sizes"], view["deal"], view["trump_card"]
    bid = sum(bid or 0 for bid in view["bids"])
    trumps = _trumps(turned).capitalize() + (f" ({turned} turned up)" if turned else "")
    return f"Deal {deal + 1} of {len(sizes)}: {counted(sizes[deal], 'card')}, {bid} bid. {trumps}."


def _seats(view: PlumpView, names: Sequence[str]) -> list[str]:
    titles = ("Bid", "Taken", "Played", "Last trick", "Last deal", "Score")
    lines = [_SEAT_ROW.format("", _name_cell("Player"), "", *titles)]
    last, sheet = view["last_trick"], view["sheet"]
    for seat, bid in enumerate(view["bids"]):
        roles = [role for role, holder in (("you", view["seat"]), ("dealer", view["dealer"])) if holder == seat]
        row = _SEAT_ROW.format(
            ">" * (seat in view["to_move"]),
            _name_cell(names[seat]),
            ",".join(roles),
            "-" if bid is None else bid,
            view["taken"][seat],
            _card_cell(view["trick"], seat),
            _card_cell(last["plays"], seat, last["winner"]) if last else "",
            f"{sheet[-1]['taken'][seat]} of {sheet[-1]['bids'][seat]}" if sheet else "",
            view["scores"][seat],
        )
        lines.append(row)
    return lines


def _card_cell(plays: Sequence[Play], seat: int, winner: int | None = None) -> str:
    for place, play in enumerate(plays):
        if play["seat"] == seat:
            return play["card"] + " led" * (place == 0) + " won" * (seat == winner)
    return ""


def _sheet(view: PlumpView, names: Sequence[str]) -> list[str]:
    if not view["sheet"]:
        return []
    lines = [_name_cell("Sheet (* = plump)") + "".join(f"{size:>3}" for size in view["deal_sizes"])]
    for seat in range(view["players"]):
        cells = (
            f"{row['points'][seat] or ''}{'*' * (row['bids'][seat] != row['taken'][seat])}" for row in view["sheet"]
        )
        lines.append(_name_cell(names[seat]) + "".join(f"{cell:>3}" for cell in cells))
    return lines


def _hand(view: PlumpView) -> list[str]:
    if not view["hand"]:
        return []
    suits = (" ".join(cards) for _, cards in groupby(view["hand"], suit_of))
    lines = [f"Your hand: {'   '.join(suits)}"]
    if view["legal"] and view["phase"] == "playing":
        lines.append(f"You may play: {' '.join(view['legal'])}")
    elif view["legal"]:
        lines.append(f"You may bid: {' '.join(move.split()[1] for move in view['legal'])}")
        if view["forbidden_bid"] is not None:
            lines.append(refusal(view, f"bid {view['forbidden_bid']}") or "")
    return lines


def _name_cell(name: str) -> str:
    """Cut or padded by terminal columns, of which an East Asian character takes two."""
    cell, room = "", _NAME_COLUMNS
    for character in name:
        wide = unicodedata.east_asian_width(character) in "WF"
        columns = 0 if unicodedata.combining(character) else 1 + wide
        if columns > room:
            break
        cell, room = cell + character, room - columns
    return cell + " " * room
