"""A browser's side of the wire, on the rig's clock."""

import json

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from netgame.protocol import VERSION, changes


def fetch(rig, path="/", host="127.0.0.1:2709", method="GET", raw=None, **headers):
    """The status, the headers and the body."""
    raw = raw or rig.raw()
    raw.received.clear()
    lines = [f"{method} {path} HTTP/1.1", *([f"Host: {host}"] if host is not None else [])]
    lines += [f"{name.replace('_', '-')}: {value}" for name, value in headers.items()]
    raw.send("\r\n".join([*lines, "", ""]).encode())
    rig.until(lambda: b"\r\n\r\n" in raw.received, 1)
    rig.run(0.05)
    head, _, body = bytes(raw.received).partition(b"\r\n\r\n")
    status, *fields = head.decode().split("\r\n")
    return int(status.split()[1]), dict(field.split(": ", 1) for field in fields), body


class Tab:
    def __init__(self, rig, name=None, origin="http://127.0.0.1:2709", **login):
        self.rig, self.raw = rig, rig.raw()
        self.wire = ClientProtocol(parse_uri("ws://127.0.0.1:2709/play"), origin=origin, max_size=None)
        self._frames = []
        self.wire.send_request(self.wire.connect())
        self.flush()
        self.read()
        if name:
            self.send("login", version=VERSION, name=name, **login)

    def flush(self):
        self.raw.send(*self.wire.data_to_send())
        self.rig.run(0.05)

    def send(self, type, **fields):
        self.wire.send_text(json.dumps({"type": type, **fields}).encode())
        self.flush()

    def read(self):
        if self.raw.received:
            self.wire.receive_data(bytes(self.raw.received))
            self.raw.received.clear()
        self._frames += [event for event in self.wire.events_received() if isinstance(event, Frame)]
        return self._frames

    def all(self, type=None):
        updates = [json.loads(bytes(frame.data)) for frame in self.read() if frame.opcode is Opcode.TEXT]
        return [update for update in updates if type in (None, update["type"])]

    def last(self, type):
        return self.all(type)[-1]

    @property
    def shown(self):
        """What the page has made of all that it was sent."""
        whole, *rest = self.all("showing")
        for showing in rest:
            changes.apply(whole["whole"], changes.Change(showing["drop"], showing["at"], showing["fields"]))
        return whole["whole"]

    @property
    def screen(self):
        return self.shown["sight"]["screen"]

    @property
    def table(self):
        return self.shown["table"]["update"]

    @property
    def news(self):
        return [news["text"] for showing in self.all("showing") for news in showing["news"]]

    @property
    def snapshots(self):
        return [bytes(frame.data) for frame in self.read() if frame.opcode is Opcode.BINARY]
