"""Prints the tables of docs/performance.md: python -m benchmarks [PART ...] [--scale S]"""

import argparse
import os
from importlib import import_module

PARTS = (
    *("server_load", "encryption", "lobby", "crowd", "cups", "records", "drawing"),
    *("window", "steering", "steering_duel", "loss", "phones", "replay_size", "bots_arena"),
    *("bots_hard", "bots_tick", "bots_plump", "bots_millebornes", "bot_authors", "table_search", "arena_search"),
    *("doors", "bot_delay", "arena_modes", "arena_costs", "drawing_modes"),
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the time and the games (default: 1)")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"There is no part {unknown.pop()!r}. Choose from {', '.join(PARTS)}.")
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    print("| What | Measured | Must reach |\n|---|---|---|")
    for part in args.parts or PARTS:
        for row in import_module(f"benchmarks.{part}").rows(args.scale):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
