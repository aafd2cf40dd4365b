from pathlib import Path

from netgame import games

match = games.load("kurve").start(2, seed=1)
while not match.arena.crashes:
    arena = match.arena
    match.step({0: max(["straight", "left", "right"], key=lambda way: len(arena.path(0, [way] * 40)))})
Path("crash.png").write_bytes(match.arena.png())
