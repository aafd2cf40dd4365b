"""Playing the sounds in assets/sounds."""

from contextlib import suppress

import pygame

from netgame.client.window.settings import Settings
from netgame.system.assets import ASSETS

# A pygame built without a mixer raises NotImplementedError.
_NO_AUDIO = (pygame.error, NotImplementedError, OSError)


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._sounds: dict[str, pygame.mixer.Sound] | None = None

    def play(self, name: str) -> None:
        if self._settings.muted or self._settings.volume <= 0:
            return
        with suppress(*_NO_AUDIO):
            # Once the mixer has been shut down, the sounds that it loaded are dead.
            if self._sounds is None or (self._sounds and not pygame.mixer.get_init()):
                self._sounds = {}  # Looking for a device that is not there can be slow, so it is done once.
                pygame.mixer.init(44100, -16, 2, 512)
                self._sounds = {path.stem: pygame.mixer.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}
            if self._sounds:
                sound = self._sounds[name]
                sound.set_volume(self._settings.volume / 100)
                if sound.get_num_channels() < 2:  # Thirty crashes at once would be thirty times as loud.
                    sound.play()
