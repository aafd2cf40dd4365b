import wave

import numpy as np
import pygame
import pytest

from assets import make_sounds
from netgame.client.window.settings import Settings
from netgame.client.window.sound import Sounds
from netgame.system.assets import ASSETS


@pytest.fixture(autouse=True)
def closed_mixer():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def samples(path):
    with wave.open(str(path)) as file:
        assert file.getnchannels() == 1
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768


def test_the_sounds_are_the_scripts_and_are_short_quiet_and_free_of_clicks(tmp_path):
    make_sounds.write(tmp_path)
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == sorted(path.name for path in (ASSETS / "sounds").iterdir())
    for name in names:
        sound = samples(ASSETS / "sounds" / name)
        assert np.allclose(sound, samples(tmp_path / name), atol=1e-4), name
        assert len(sound) < 1.5 * make_sounds.RATE and 0.05 < np.abs(sound).max() < 0.35, name
        assert np.abs([*sound[:3], *sound[-20:]]).max() < 0.002, name


def test_the_mixer_opens_at_the_first_audible_sound_and_follows_the_settings():
    settings = Settings(muted=True)
    sounds = Sounds(settings)
    sounds.play("win")
    assert not pygame.mixer.get_init()
    for settings.muted, settings.volume in ((False, 50), (False, 25)):
        sounds.play("win")
        assert pygame.mixer.Channel(0).get_sound().get_volume() == settings.volume / 100
    sounds.play("win")
    assert pygame.mixer.Channel(0).get_sound().get_num_channels() <= 2


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sounds = Sounds(Settings())
    sounds.play("go")
    sounds.play("go")
    assert not pygame.mixer.get_init()
