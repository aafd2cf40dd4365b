"""Writes the sounds and the projector's music: python assets/make_sounds.py

The tunes keep to the C major pentatonic scale, so that any two sound well together.
"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22050
BEAT = 12000 / RATE
"""In seconds. It is a whole number of samples, so that loops of different lengths stay in step."""
Signal = NDArray[np.float64]

A3, C4, E4, G4, C5, D5, E5, G5, A5, C6, E6 = (
    440 * 2 ** (semitones / 12) for semitones in (-12, -9, -5, -2, 3, 5, 7, 10, 12, 15, 19)
)


def _times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _struck(signal: Signal, attack: float = 0.004) -> Signal:
    """Rises from silence and dies away to it, since a step in the wave is heard as a click."""
    along = np.linspace(0, 1, len(signal))
    rise = np.sin(np.pi / 2 * np.minimum(np.arange(len(signal)) / (attack * RATE), 1)) ** 2
    fall = np.exp(-3.5 * along) * np.sin(np.pi / 2 * np.minimum((1 - along) / 0.3, 1)) ** 2
    return np.asarray(signal * rise * fall, dtype=np.float64)


def note(pitch: float, seconds: float, glide_to: float | None = None) -> Signal:
    """Like a soft mallet on wood: the overtones fade first."""
    times = _times(seconds)
    phase = 2 * np.pi * np.cumsum(np.geomspace(pitch, glide_to or pitch, len(times))) / RATE
    overtones = 0.3 * np.sin(2 * phase) * np.exp(-14 * times) + 0.1 * np.sin(4 * phase) * np.exp(-40 * times)
    return _struck(np.sin(phase) + overtones)


def rustle(pitch: float, seconds: float, attack: float) -> Signal:
    """Noise within an octave or so of a pitch."""
    count = len(_times(seconds))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(count, 1 / RATE), 1) / pitch)
    # RandomState, unlike default_rng, gives the same numbers in every release of numpy.
    spectrum = np.fft.rfft(np.random.RandomState(1).standard_normal(count)) * np.exp(-(octaves**2))
    noise = np.fft.irfft(spectrum, count)
    return _struck(noise / np.abs(noise).max(), attack)


def mix(*parts: tuple[float, Signal]) -> Signal:
    """Each part with the second at which it starts."""
    placed = [np.pad(signal, (round(start * RATE), 0)) for start, signal in parts]
    total = np.zeros(max(map(len, placed)))
    for signal in placed:
        total[: len(signal)] += signal
    return total


def tune(pitches: list[float], step: float, ring: float) -> Signal:
    return mix(*((index * step, note(pitch, ring)) for index, pitch in enumerate(pitches)))


def sounds() -> dict[str, tuple[float, Signal]]:
    """Each with its peak, as a share of full scale. The more often one is heard, the quieter it is."""
    return {
        "move": (0.10, note(A5, 0.05)),
        "select": (0.18, tune([E5, A5], 0.05, 0.12)),
        "refuse": (0.24, tune([C4, A3], 0.09, 0.15)),
        "chat": (0.15, note(G5, 0.12, glide_to=C6)),
        "join": (0.20, tune([C5, E5, G5], 0.07, 0.22)),
        "tick": (0.20, note(C5, 0.12)),
        "go": (0.28, mix((0, note(C6, 0.45)), (0, 0.6 * note(G5, 0.45)), (0, 0.5 * note(C5, 0.45)))),
        "crash": (0.34, mix((0, rustle(700, 0.32, 0.004)), (0, 0.7 * note(190, 0.3, glide_to=60)))),
        "pickup": (0.18, tune([G5, C6, E6], 0.04, 0.12)),
        "round": (0.25, tune([G4, C5, E5], 0.11, 0.42)),
        "win": (0.32, mix((0, tune([C5, E5, G5, A5], 0.11, 0.3)), (0.48, tune([C4, G4, E5, C6], 0.015, 0.85)))),
        "turn": (0.22, tune([D5, G5], 0.12, 0.36)),
        "card": (0.16, mix((0, rustle(2200, 0.09, 0.02)), (0.035, 0.25 * note(E4, 0.05)))),
        "alert": (0.27, tune([A5, E5, A5, E5], 0.11, 0.18)),
    }


def swell(pitch: float, seconds: float) -> Signal:
    """Return a soft tone that comes and goes, from two voices a little out of tune."""
    phase = 2 * np.pi * pitch * _times(seconds)
    voices = np.sin(phase) + np.sin(1.003 * phase) + 0.2 * np.sin(2 * phase)
    return np.asarray(voices * np.hanning(len(phase)), dtype=np.float64)


def brass(pitch: float, seconds: float) -> Signal:
    """Return a held tone with many overtones."""
    times = _times(seconds)
    phase = 2 * np.pi * pitch * times + 0.5 * np.sin(2 * np.pi * 5.5 * times) * np.minimum(times, 1)
    voice = np.sum([np.sin(n * phase) / n**1.4 for n in range(1, 8)], axis=0)
    edges = np.minimum(times / 0.03, 1) * np.minimum((seconds - times) / (0.4 * seconds), 1)
    return np.asarray(voice * np.sin(np.pi / 2 * edges) ** 2, dtype=np.float64)


def loop(beats: int, parts: list[tuple[float, Signal]]) -> Signal:
    """Mix parts that each start at a beat. What rings past the end is heard at the start, so there is no seam."""
    length = round(beats * BEAT * RATE)
    total = mix(*((beat * BEAT, signal) for beat, signal in parts))
    return np.asarray(np.pad(total, (0, -len(total) % length)).reshape(-1, length).sum(axis=0), dtype=np.float64)


def music() -> dict[str, tuple[float, Signal]]:
    """Return the three layers of the music, which come in as a round tightens, and the champion's roll and fanfare."""
    chords = ((A3, E4, C5), (C4, G4, E5), (A3, D5 / 2, G4), (G4 / 2, D5 / 2, D5))
    pads = [(8 * bar - 2, swell(pitch, 12 * BEAT)) for bar, chord in enumerate(chords) for pitch in chord]
    melody = (E5, D5, C5, G5, E5, C5, D5, A5 / 2, G4, D5, E5, G4)
    bells = [(8 * (n // 3) + (0, 3, 5.5)[n % 3], 1.2 * note(pitch, 1.5)) for n, pitch in enumerate(melody)]
    bass = [(n / 2, (0.6 if n % 2 else 1) * note(G4 / 4 if n > 13 else A3 / 2, 0.26)) for n in range(16)]
    drum = [(n, note(140, 0.16, glide_to=50)) for n in range(8)]
    runs = [(n / 4, note((A5 / 2, E5, A5, E5, C5, E5, G5, E5)[n % 8], 0.13)) for n in range(16)]
    hats = [(n / 4, (1.1 if n % 4 == 2 else 0.4) * rustle(6000, 0.05, 0.002)) for n in range(16)]
    roll = [(n / 18, (0.2 + (n / 72) ** 2) * (1 - 0.25 * (n % 2)) * rustle(1400, 0.12, 0.002)) for n in range(69)]
    call = ((0, G4, 0.16), (0.17, G4, 0.16), (0.34, G4, 0.16), (0.51, C5, 0.5), (1.02, A5 / 2, 0.25), (1.28, D5, 0.25))
    fanfare = [(start, brass(pitch, seconds)) for start, pitch, seconds in call]
    fanfare += [(1.54, 0.5 * brass(pitch, 2.0)) for pitch in (C4, G4, C5, E5, G5)]
    return {
        "calm": (0.13, loop(32, [(beat % 32, signal) for beat, signal in pads + bells])),
        "pulse": (0.14, loop(8, bass + drum)),
        "rush": (0.10, loop(4, runs + hats)),
        "roll": (0.30, mix(*roll)),
        "fanfare": (0.45, mix(*fanfare, (1.54, 1.5 * rustle(5000, 1.8, 0.004)))),
    }


def write(assets: Path) -> None:
    for folder, made in ((assets / "sounds", sounds()), (assets / "music", music())):
        folder.mkdir(exist_ok=True)
        for name, (peak, signal) in made.items():
            samples = np.round(signal / np.abs(signal).max() * peak * 32767).astype("<i2")
            with wave.open(str(folder / f"{name}.wav"), "wb") as file:
                file.setnchannels(1)
                file.setsampwidth(2)
                file.setframerate(RATE)
                file.writeframes(samples.tobytes())


if __name__ == "__main__":
    write(Path(__file__).parent)
