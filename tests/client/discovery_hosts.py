"""What the discovery tests run on their hosts. It broadcasts, so it belongs inside a namespace."""

import json
import select
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

from netgame.client.discovery import Finder, find
from netgame.server.addresses import guest_addresses
from netgame.server.discovery import Responder


def serve(*binds):
    """A server for each address, named after it, on ports from 3000."""
    responders = [Responder(n, f"on {bind}", bind, 3000 + n, n == 1, "", lambda: 4) for n, bind in enumerate(binds)]
    print(json.dumps(guest_addresses(binds[0])), flush=True)
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        select.select([responder.socket for responder in responders], [], [], 1)
        for responder in responders:
            responder.answer(lambda _: True)


def search(times):
    with ThreadPoolExecutor(int(times)) as pool:
        searches = [pool.submit(find) for _ in range(int(times))]
    print(json.dumps([[asdict(found) for found in search.result()] for search in searches]))


def watch():
    """One finder, whose clock runs on by the seconds that each line of input gives."""
    now = 0.0
    finder = Finder(lambda: now)
    for line in sys.stdin:
        for _ in range(int(line) * 4):
            now += 0.25
            found = finder.poll()
            time.sleep(0.005)
        print(json.dumps([[server.address for server in found], finder.problem]), flush=True)


if __name__ == "__main__":
    {"serve": serve, "search": search, "watch": watch}[sys.argv[1]](*sys.argv[2:])
