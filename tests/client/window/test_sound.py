import wave

import numpy as np
import pygame
import pytest

from assets import make_sounds
from netgame.client.window.settings import Settings
from netgame.client.window.sound import LAYERS, Sounds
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
    for path in (tmp_path / "music").iterdir():
        assert np.allclose(samples(path), samples(ASSETS / "music" / path.name), atol=1e-4), path.name
    names = sorted(path.name for path in (tmp_path / "sounds").iterdir())
    assert names == sorted(path.name for path in (ASSETS / "sounds").iterdir())
    for name in names:
        sound = samples(ASSETS / "sounds" / name)
        assert np.allclose(sound, samples(tmp_path / "sounds" / name), atol=1e-4), name
        assert len(sound) < 1.5 * make_sounds.RATE and 0.05 < np.abs(sound).max() < 0.35, name
        assert np.abs([*sound[:3], *sound[-20:]]).max() < 0.002, name


def test_the_mixer_opens_at_the_first_audible_sound_and_follows_the_settings():
    settings = Settings(muted=True)
    sounds = Sounds(settings)
    sounds.play("win")
    assert not pygame.mixer.get_init()
    for settings.muted, settings.volume in ((False, 50), (False, 25)):
        sounds.play("win")
        assert pygame.mixer.Channel(len(LAYERS)).get_sound().get_volume() == settings.volume / 100
    sounds.play("win")
    assert pygame.mixer.Channel(len(LAYERS)).get_sound().get_num_channels() <= 2


def test_no_audio_device_is_no_error(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    sounds = Sounds(Settings())
    sounds.play("go")
    sounds.play("go")
    sounds.music(1.0, 0.0)
    assert not pygame.mixer.get_init()


def test_the_layers_of_the_music_loop_in_step_with_no_click_and_stay_quiet_together():
    layers = [samples(ASSETS / "music" / f"{name}.wav") for name in LAYERS]
    for layer in layers:
        assert len(layers[0]) % len(layer) == 0
        assert abs(layer[0] - layer[-1]) <= np.percentile(np.abs(np.diff(layer)), 99)
    assert np.abs(sum(np.resize(layer, len(layers[0])) for layer in layers)).max() < 0.35


def test_the_music_gains_layers_with_the_tension_at_a_volume_of_its_own_and_fades_out():
    settings, seconds = Settings(volume=0, music=50), iter(range(0, 100, 2))
    sounds = Sounds(settings)

    def volumes(tension):
        for _ in range(2):
            sounds.music(tension, next(seconds))
        playing = [pygame.mixer.Channel(number) for number in range(len(LAYERS))]
        return [channel.get_sound().get_volume() for channel in playing if channel.get_busy()]

    assert [volumes(tension) for tension in (0, 0.5, 1, None)] == [[0.5, 0, 0], [0.5, 0.5, 0], [0.5] * 3, []]
    settings.muted = True
    assert volumes(1) == []
