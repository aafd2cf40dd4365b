"""Writes the sounds: python assets/make_sounds.py

The tunes keep to the C major pentatonic scale, so that any two sound well together.
"""

import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

RATE = 22050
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


def write(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (peak, signal) in sounds().items():
        samples = np.round(signal / np.abs(signal).max() * peak * 32767).astype("<i2")
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setnchannels(1)
            file.setsampwidth(2)
            file.setframerate(RATE)
            file.writeframes(samples.tobytes())


if __name__ == "__main__":
    write(Path(__file__).with_name("sounds"))
