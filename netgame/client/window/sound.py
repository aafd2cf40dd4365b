"""Plays the sounds in assets/sounds, and the projector's music in assets/music."""

from contextlib import suppress

import pygame

from netgame.client.window.settings import Settings
from netgame.system.assets import ASSETS

LAYERS = {"calm": (-0.2, 0.0), "pulse": (0.1, 0.5), "rush": (0.55, 0.95)}
"""The music's loops, each with the tensions at which it begins to be heard and is at its loudest."""
_SILENT = -0.2
_TENSION_A_SECOND = 0.8
# A pygame built without a mixer raises NotImplementedError.
_NO_AUDIO = (pygame.error, NotImplementedError, OSError)


class Sounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._has_device = True
        self._loaded: dict[str, pygame.mixer.Sound] = {}
        self._tension: float | None = None
        """What the music has come to, while it plays."""
        self._eased = 0.0

    def _load(self, folder: str, name: str) -> pygame.mixer.Sound:
        """Open the mixer if need be. Looking for a device that is not there can be slow, so it is done once."""
        if not self._loaded or not pygame.mixer.get_init():  # The sounds of a mixer that was shut down are dead.
            self._has_device, self._tension = False, None
            pygame.mixer.init(44100, -16, 2, 512)
            pygame.mixer.set_num_channels(8 + len(LAYERS))
            pygame.mixer.set_reserved(len(LAYERS))
            self._loaded = {path.stem: pygame.mixer.Sound(path) for path in (ASSETS / "sounds").glob("*.wav")}
            self._has_device = True
        if name not in self._loaded:
            self._loaded[name] = pygame.mixer.Sound(ASSETS / folder / f"{name}.wav")
        return self._loaded[name]

    def _share(self, volume: int) -> float:
        return volume / 100 if self._has_device and not self._settings.muted else 0.0

    def _play(self, folder: str, name: str, volume: int) -> None:
        if share := self._share(volume):
            with suppress(*_NO_AUDIO):
                sound = self._load(folder, name)
                sound.set_volume(share)
                if sound.get_num_channels() < 2:  # Thirty crashes at once would be thirty times as loud.
                    sound.play()

    def play(self, name: str) -> None:
        self._play("sounds", name, self._settings.volume)

    def flourish(self, name: str) -> None:
        """Play the roll or the fanfare, at the music's volume."""
        self._play("music", name, self._settings.music)

    def music(self, tension: float | None, now: float) -> None:
        """Move the music towards a tension from 0 to 1, or fade it out for None. Call this many times a second."""
        share = self._share(self._settings.music)
        if not share or (tension is None and self._tension in (None, _SILENT)):
            self.stop_music()
            return
        with suppress(*_NO_AUDIO):
            loops = [self._load("music", name) for name in LAYERS]
            channels = [pygame.mixer.Channel(number) for number in range(len(loops))]
            if self._tension is None:
                self._tension, self._eased = _SILENT, now
                for channel, loop in zip(channels, loops, strict=True):
                    loop.set_volume(0)
                    channel.play(loop, loops=-1)
            step, self._eased = (now - self._eased) * _TENSION_A_SECOND, now
            wanted = _SILENT if tension is None else tension
            self._tension = min(max(wanted, self._tension - step), self._tension + step)
            for loop, (begins, full) in zip(loops, LAYERS.values(), strict=True):
                loop.set_volume(share * min(max((self._tension - begins) / (full - begins), 0), 1))

    def stop_music(self) -> None:
        if self._tension is not None and pygame.mixer.get_init():
            for number in range(len(LAYERS)):
                pygame.mixer.Channel(number).stop()
        self._tension = None
