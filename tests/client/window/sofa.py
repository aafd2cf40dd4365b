"""A party of bots that play a cup under a projector, on a supplied clock."""

from netgame.client.bots.autopilot import Autopilot
from netgame.games.events import read_cup
from netgame.present.desk import start_cup
from netgame.protocol import requests
from tests.client.window.desk import Desk

ANIMALS = (
    *("Lynx", "Heron", "Badger", "Moth", "Fox", "Otter", "Wren", "Ibex", "Puffin", "Newt", "Stoat", "Yak", "Kestrel"),
    *("Marten", "Eel", "Bison", "Crane", "Dormouse", "Elk", "Ferret", "Gecko", "Hare", "Jackdaw", "Koala", "Lemur"),
    *("Mole", "Narwhal", "Osprey", "Pike", "Quail", "Raven", "Salamander"),
)


class Sofa:
    def __init__(self, server, names, level="easy"):
        self.server = server
        self.wall = Desk(server).join(projector=True)
        self.guests = [server.client(name)._guest for name in names]
        self._pilots = [Autopilot(guest, level, seed) for seed, guest in enumerate(self.guests)]
        self.steering = True
        self.guests[0].link.send(requests.Own(server.owner_key))

    def start_cup(self, text):
        self.guests[0].link.send(start_cup(read_cup(text)))

    def step(self, seconds=1 / 20):
        """Let time pass. The projector follows, and draws only when it is asked to."""
        for pilot in self._pilots:
            pilot.guest.take_news()
            if self.steering:
                pilot.step()
        self.server.advance(seconds)
        app = self.wall.app
        app.visit.read()
        app.screen.update()
        if app.screen.live:
            app.screen.live.refresh(app.clock())

    def until(self, condition, step=1 / 20, most=5000):
        for _ in range(most):
            if condition():
                return
            self.step(step)
        raise TimeoutError(self.wall.texts)

    @property
    def screen(self):
        return self.wall.app.visit.sight.screen
