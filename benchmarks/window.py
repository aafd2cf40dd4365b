"""Launch time and idle cost of the real window. Linux: it needs Xvfb, xdotool, and root for a network of its own."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

Row = tuple[str, str, str]
# The title screen looks for servers, so each window runs where its broadcasts reach nobody.
ISOLATED = ("unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh")
AT_FIRST_FRAME = "import os, pygame; flip = pygame.display.flip; pygame.display.flip = lambda: (flip(), os._exit(0))\n"
BARE = AT_FIRST_FRAME + "pygame.display.init(); pygame.display.set_mode((1280, 720)); pygame.display.flip()"
NETGAME = f"import netgame.client.window\n{AT_FIRST_FRAME}from netgame.commands import main; main([])"
"""The window's package imports pygame first, as it does for users."""
IDLE = {
    "title": ((), ()),
    "lobby": ((), ("h",)),
    "Plump table with its clock running": (("play", "plump", "-o", "turn_seconds=600"), ()),
    "Mille Bornes table": (("play", "millebornes", "-o", "turn_seconds=600", "-o", "pace=0"), ()),
}


@contextmanager
def desktop() -> Iterator[dict[str, str]]:
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1920x1080x24"]
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(command, stdout=subprocess.PIPE) as xvfb:
        assert xvfb.stdout
        env = {
            key: value for key, value in os.environ.items() if key not in ("SDL_VIDEODRIVER", "PYTHONDONTWRITEBYTECODE")
        }
        env |= {"DISPLAY": f":{int(xvfb.stdout.readline())}", "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        env["SDL_RENDER_DRIVER"] = "software"  # Xvfb has no graphics card, even on a machine with one.
        try:
            yield env | {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_AUDIODRIVER": "dummy", "OPENBLAS_NUM_THREADS": "1"}
        finally:
            xvfb.terminate()


def launch(env: dict[str, str], runs: int) -> Row:
    times: dict[str, list[float]] = {BARE: [], NETGAME: []}
    for _ in range(runs):
        for program, taken in times.items():
            began = time.perf_counter()
            subprocess.run([*ISOLATED, sys.executable, "-c", program], env=env, check=True)
            taken.append((time.perf_counter() - began) * 1000)
    bare, ours = map(statistics.median, times.values())
    what = "Launch to title screen, beside a program that only opens a pygame window"
    return what, f"{ours:.0f} ms against {bare:.0f} ms: {ours / bare:.2f}×", "2×"


def _cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def idle(env: dict[str, str], seconds: float) -> str:
    shares = []
    for name, (arguments, keys) in IDLE.items():
        with subprocess.Popen([*ISOLATED, sys.executable, "-m", "netgame", *arguments], env=env) as window:
            try:
                find = f"xdotool search --sync --onlyvisible --pid {window.pid} windowfocus sleep 1".split()
                for command in (find, *(["xdotool", "key", key] for key in keys)):
                    subprocess.run(command, env=env, check=True, timeout=30, capture_output=True)
                time.sleep(3)
                before = _cpu_seconds(window.pid)
                time.sleep(seconds)
                shares.append(f"{name} {(_cpu_seconds(window.pid) - before) / seconds:.1%}")
            finally:
                window.terminate()
    return "; ".join(shares)


def rows(scale: float = 1) -> Iterator[Row]:
    with desktop() as env:
        yield launch(env, max(round(15 * scale), 3))
    with desktop() as env:
        yield "A 1280×720 window, idle", idle(env, 15 * scale), "5% of a core"
