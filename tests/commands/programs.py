"""The real commands, as processes on loopback."""

import json
import re
import subprocess
from contextlib import ExitStack

from tests.lan import NETGAME

LOCAL = ("--bind", "127.0.0.1", "--no-discovery", "--telnet-port", "0")


class Programs(ExitStack):
    def __init__(self, data_dir):
        super().__init__()
        self.data_dir = str(data_dir)

    def start(self, *arguments, python=NETGAME, **popen):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = self.enter_context(subprocess.Popen([*python, *arguments], **pipes | popen))
        self.callback(process.kill)
        return process

    def server(self, *arguments, port=0, **popen):
        process = self.start("server", *LOCAL, "--port", str(port), "--data-dir", self.data_dir, *arguments, **popen)
        ready = re.fullmatch(r"Listening on (127\.0\.0\.1:(\d+)), telnet on (\d+)\n", process.stdout.readline())
        assert ready, process.communicate()
        process.address, process.port, process.telnet_port = ready[1], int(ready[2]), int(ready[3])
        return process

    def bots(self, address, arguments, **popen):
        return self.start("bots", address, "--json", *arguments.split(), **popen)


def report(process):
    out, errors = process.communicate(timeout=60)
    assert process.returncode == 0, errors
    return json.loads(out)
