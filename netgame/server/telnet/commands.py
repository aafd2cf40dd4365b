"""Typed lines as requests. Each command is declared once, with its line of `#help`."""

from netgame import games
from netgame.games.events import split_game
from netgame.games.options import Options, spell, split_pairs
from netgame.games.table import TableGame
from netgame.protocol import VERSION, requests
from netgame.protocol.requests import Request
from netgame.protocol.text import clean
from netgame.server.telnet.command import Command, Result
from netgame.server.telnet.evening import Evening
from netgame.server.telnet.layout import grid
from netgame.server.telnet.screen import Screen

_BEFORE_LOGIN = ("name", "rejoin", "password", "help", "quit", "owner")
"""`#owner` is passed on only to be refused, so that the key, which anyone may have read, is spent."""
_ALIASES = {"solo": "allein"}


class Commands:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._password = ""
        self._warned = (0, "")
        self._commands = {
            "name": Command("NAME", "log in", lambda name: self._login(name=name)),
            "password": Command("WORD", "give the server's password, before #name", self._remember),
            "rejoin": Command("CODE", "come back after a lost connection", lambda code: self._login(code=code)),
            "who": Command("", "everyone online, with won/drawn/lost", lambda _: self._players(free_only=False)),
            "ww": Command("", "who is free to play", lambda _: self._players(free_only=True)),
            "rank": Command("", "the party's standings", requests.Show("standings")),
            "say": Command("TEXT", "talk to your room, or to the lobby", requests.Say),
            "ask": Command("NAME [GAME]", "invite someone, to TicTacToe by default", self._ask),
            "yes": Command("", "accept an invitation or another round", lambda _: self._answer(True)),
            "no": Command("", "decline it", lambda _: self._answer(False)),
            "allein": Command("", "play Guess alone (also #solo)", requests.Create("guess")),
            "rooms": Command("", "list the rooms", requests.Show("rooms")),
            "new": Command("GAME [KEY=VALUE ...]", "make a room, and be its host", self._new),
            "join": Command("ROOM", "take a seat", requests.Join),
            "watch": Command("ROOM", "look on", lambda room: requests.Join(room, watch=True)),
            "ready": Command("", "the match starts when all are ready", requests.Ready()),
            "wait": Command("", "take that back; host: call off the countdown", self._wait),
            "bot": Command("[LEVEL]", "host: add a bot (easy, normal or hard)", self._bot),
            "set": Command("[KEY=VALUE ...]", "host: change options; alone, list them", self._set),
            "remove": Command("NAME", "host: remove a player or a bot", requests.Remove),
            "start": Command("", "host: start the match", requests.Start()),
            "end": Command("", "host: end it as it stands; you finish last", requests.EndMatch()),
            "back": Command("", "host: back to the options; later on, as #end", requests.EndMatch(void=True)),
            "show": Command("", "show the table again", self._show),
            "hint": Command("", "what the normal bot would play, and why", requests.GetHint()),
            "time": Command("", "ask for two extra minutes, once a deal", requests.MoreTime()),
            "reset": Command("", "leave the game, or withdraw your invitation", self._reset),
            "owner": Command("KEY", "prove that you run the server", requests.Own),
            "newparty": Command("", "owner: start the standings from zero", requests.NewParty()),
            "handover": Command("[NAME]", "owner: make a guest's window the server", requests.HandOver),
            "ban": Command("NAME", "owner: remove a guest from the server", requests.RemoveGuest),
            **Evening(screen).commands,
            "help": Command("[GAME]", "this list, or a game's rules and options", self._help),
            "quit": Command("", "log out", requests.Logout()),
        }

    def run(self, line: str) -> Result:
        line = clean(line)
        if not line:
            return []
        text = line.removeprefix("#").strip()
        word, *rest = text.split(maxsplit=1) or [""]
        word, argument = _ALIASES.get(word.lower(), word.lower()), "".join(rest)
        command = self._commands.get(word) if line.startswith("#") else None
        if not self._screen.name and not (command and word in _BEFORE_LOGIN):
            return ["You are not logged in. Type #name NAME first, or #help."]
        if command is None:
            return self._move(text)
        missing = command.arguments[:1].isalpha() and not argument
        if missing or (argument and not command.arguments):
            return [f"Write it as {self._usage(word)}. See #help."]
        try:
            return command.run if isinstance(command.run, Request) else command.run(argument)
        except ValueError as error:
            return [str(error)]

    def _usage(self, word: str) -> str:
        return f"#{word} {self._commands[word].arguments}".rstrip()

    def _move(self, text: str) -> Result:
        table, game = self._screen.table, self._screen.game
        if table and game and not self._screen.finished and table.view["seat"] is not None and table.view["to_move"]:
            move = requests.Move(table.turn, game.read_move(text, table.view, table.names))
            tidy = " ".join(move.move.lower().split())
            if tidy in table.view["legal"] and (warning := game.warning(tidy)) and self._warned != (table.turn, tidy):
                self._warned = table.turn, tidy
                return [warning, self._screen.status]  # A script waits to be told that it is its turn.
            return move
        if text.isdecimal():
            return requests.Move(0, text)  # Surely meant as a move. The party says why there is none to make.
        return ["Unknown command. Type #help to see the commands."]

    def _login(self, name: str = "", code: str = "") -> Result:
        return requests.Login(VERSION, name, code, self._password, lists=False)

    def _remember(self, password: str) -> Result:
        if self._screen.name:
            return ["You are logged in already."]
        self._password = password
        return ["The password is noted. Now type #name NAME."]

    def _players(self, free_only: bool) -> Result:
        self._screen.free_only = free_only
        return requests.Show("players")

    def _ask(self, argument: str) -> Result:
        return requests.Invite(*argument.split(maxsplit=1))

    def _answer(self, accept: bool) -> Result:
        screen = self._screen
        # The offer stands even if someone has come or gone since, which sets the room to waiting.
        offered = screen.room and screen.room.state != "playing" and screen.finished
        if offered and not (screen.invitation and screen.invitation.invited == screen.name):
            return requests.Ready() if accept else requests.Leave()
        return requests.Answer(accept)

    def _wait(self, _: str) -> Result:
        counts_down = self._screen.is_host and self._screen.room and self._screen.room.state != "playing"
        return requests.Pause() if counts_down else requests.Ready(False)

    def _new(self, argument: str) -> Result:
        game, options = split_game(argument.split())
        return requests.Create(game, {**options})

    def _bot(self, level: str) -> Result:
        return requests.AddBot(level) if level else requests.AddBot()

    def _set(self, argument: str) -> Result:
        room, game = self._screen.room, self._screen.game
        if room and game and not argument:
            return _options(game, room.options) or [f"{game.title} has no options."]
        return requests.SetOptions({**split_pairs(argument.split())})

    def _show(self, _: str) -> Result:
        self._screen.redraw()
        return requests.Show("room")

    def _reset(self, _: str) -> Result:
        return requests.Withdraw() if self._screen.invited else requests.Leave()

    def _help(self, name: str) -> Result:
        if name:
            game = games.load(name[:40])
            if not isinstance(game, TableGame):
                return [f"{game.title} needs the window. Run: netgame join"]
            room = self._screen.room
            options = room.options if room and room.game == game.name else game.configure()
            return [*_rules(game, options), *_options(game, options)]
        lines = [*grid([(self._usage(word), command.does) for word, command in self._commands.items()]), ""]
        if (here := self._screen.game) and self._screen.room:
            return lines + _rules(here, self._screen.room.options)
        lines.append("At a table, type your move, with or without #. The games:")
        for game in map(games.load, games.NAMES):
            lines.append(f"  {game.name}: {game.how_to_type if isinstance(game, TableGame) else 'Needs the window.'}")
        return lines


def _rules(game: TableGame, options: Options) -> list[str]:
    rules = game.rules(options)
    chart = grid([rules.headings, *([cell.title for cell in row] for row in rules.chart)]) if rules.chart else []
    return [f"How to play {game.title}", *rules.paragraphs, *chart, game.how_to_type]


def _options(game: TableGame, values: Options) -> list[str]:
    return grid([(f"  {each.key}={spell(values[each.key])}", f"{each.label}: {each.range}") for each in game.options])
