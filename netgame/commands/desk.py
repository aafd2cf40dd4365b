"""`netgame desk`"""

import argparse
import sys
from glob import escape, glob
from pathlib import Path

from netgame.commands import common
from netgame.system.console import can_draw


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_data_dir(parser)


def run(args: argparse.Namespace) -> None:
    from netgame.present import qr
    from netgame.store import desk_file, files
    from netgame.store.records import StoreError

    folder = common.data_dir(args)
    # The newest party that was handed over to this machine comes first: an older server may still be a signpost.
    folders = [*map(Path, sorted(glob(f"{escape(str(folder / files.TAKEN_OVER))}/*"), reverse=True)), folder]
    with common.failing_on(StoreError):
        card = next(filter(None, map(desk_file.read, folders)), None)
    if card is None:
        raise common.Failure(f"No server is running on {folder}. Start one, or name its folder with --data-dir.")
    print(f"Owner key: {card.owner_key}")
    if card.address:
        url = qr.desk_url(card.address, card.spare_keys, card.ticket)
        print(f"The desk on your phone: {url}")
        if can_draw(sys.stdout):
            print(*qr.terminal_lines(url), "Whoever scans this code runs the party, so clear the screen.", sep="\n")
