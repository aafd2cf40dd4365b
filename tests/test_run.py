"""run.py in a small project of its own, whose packages come from a folder and never from a network."""

import json
import os
import runpy
import shutil
import socket
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
MAIN = "import sys, first; print(first.VERSION, __file__, *sys.argv[1:])"


class Checkout:
    def __init__(self, folder):
        self.home, self.root, self.wheels = folder, folder / "Ángel's games", folder / "wheels"
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(("PIP_", "NETGAME_"))}
        self.env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri()}
        self.env |= {"PYTHONPATH": "", "PYTHONUTF8": "1"}

    def offer(self, name, version, files=None):
        info = f"{name}-{version}.dist-info"
        with zipfile.ZipFile(self.wheels / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
            for path, text in (files or {f"{name}.py": f"VERSION = {version}"}).items():
                wheel.writestr(path, text)
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
            wheel.writestr(f"{info}/RECORD", "")

    def need(self, *packages):
        (self.root / "pyproject.toml").write_text(f"[project]\ndependencies = {json.dumps(packages)}\n")

    def go_offline(self):
        shutil.rmtree(self.wheels)

    def edit(self, name, old, new):
        path = self.root / ".venv" / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def installed(self, pattern):
        return sorted(self.root.glob(f".venv/[lL]ib/**/site-packages/{pattern}"))

    def run(self, *arguments):
        command = [sys.executable, self.root / "run.py", *arguments]
        return subprocess.run(command, env=self.env, cwd=self.home, capture_output=True, encoding="utf-8")

    def starts(self, version=1):
        done = self.run("play")
        assert done.stdout == f"{version} {self.root / 'netgame' / '__main__.py'} play\n", done.stderr
        return done


@pytest.fixture(scope="module")
def set_up_once(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("run"))
    (checkout.root / "netgame").mkdir(parents=True)
    checkout.wheels.mkdir()
    shutil.copy(ROOT / "run.py", checkout.root)
    (checkout.root / "netgame" / "__init__.py").touch()
    (checkout.root / "netgame" / "__main__.py").write_text(MAIN)
    checkout.offer("first", 1)
    checkout.need("first")
    assert "Setting up" in checkout.starts().stderr
    return checkout.home


@pytest.fixture
def checkout(set_up_once, tmp_path):
    return Checkout(shutil.copytree(set_up_once, tmp_path / "copy", symlinks=True))


@pytest.mark.slow
class TestWithRealEnvironments:
    def test_a_moved_checkout_starts_with_no_network_and_no_set_up(self, checkout):
        checkout.go_offline()
        checkout.root = checkout.root.rename(checkout.home / "renamed")
        assert checkout.starts().stderr == ""
        assert not checkout.installed("*netgame*")

    def test_a_python_updated_by_a_patch_needs_no_network(self, checkout):
        checkout.go_offline()
        checkout.edit("netgame.json", json.dumps(sys.version), '"an earlier patch"')
        for link in checkout.root.glob(".venv/bin/python*"):
            link.unlink()
            link.symlink_to(checkout.home / "gone")
        assert "failed" not in checkout.starts().stderr
        assert checkout.starts().stderr == ""

    def test_a_failed_set_up_for_another_python_goes_on_with_the_old_one(self, checkout):
        checkout.go_offline()
        checkout.edit("netgame.json", json.dumps(sys.version), '"another"')
        checkout.edit("pyvenv.cfg", "version = 3.", "version = 2.")
        assert "worked before" in checkout.starts().stderr

    def test_an_install_that_fails_half_way_is_undone(self, checkout):
        checkout.offer("first", 2)
        checkout.offer("broken", 1, {"clash": "", "clash/file.py": ""})
        checkout.offer("top", 1)
        checkout.need("first>=2", "broken", "top")
        done = checkout.run()
        assert done.returncode == 1 and "Installing collected packages" in done.stderr
        checkout.need("first")
        checkout.go_offline()
        assert checkout.starts(version=1).stderr == "" and not checkout.installed("top*")

    def test_a_set_up_that_was_killed_is_undone_by_the_next_start(self, checkout):
        venv = checkout.root / ".venv"
        shutil.copytree(venv, checkout.home / "before", symlinks=True).rename(venv / "netgame.before")
        checkout.installed("first.py")[0].unlink()
        checkout.go_offline()
        checkout.starts()

    def test_pygame_and_pygame_ce_are_never_both_installed(self, checkout):
        for name in ("pygame", "pygame_ce"):
            checkout.offer(name, 1)
            checkout.need("first", name)
            checkout.starts()
        assert [path.name for path in checkout.installed("pygame*.dist-info")] == ["pygame_ce-1.dist-info"]

    def test_a_missing_package_and_a_missing_network_are_told_apart(self, checkout):
        checkout.need("first", "second")
        assert "no fitting version" in checkout.run().stderr
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            index = f"http://127.0.0.1:{deaf.getsockname()[1]}"
            checkout.env |= {"PIP_NO_INDEX": "0", "PIP_INDEX_URL": index, "no_proxy": "127.0.0.1"}
            assert "needs the internet" in checkout.run().stderr

    def test_a_folder_with_other_files_is_left_alone(self, checkout):
        checkout.env["NETGAME_VENV"] = str(checkout.wheels)
        assert "holds other files" in checkout.run().stderr
        assert len(list(checkout.wheels.iterdir())) == 1


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Retrying after connection broken\nOSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Zugriff verweigert", "cannot be written"),
        ("/x/python: No module named ensurepip", "python3-venv"),
        ("error: subprocess-exited-with-error", "no ready-made build"),
        ("connection broken by SSLError [SSL: CERTIFICATE_VERIFY_FAILED]\nNo matching distribution", "certificate"),
        ("connection broken by ProxyError\nNo matching distribution", "proxy"),
        ("something new", "given above"),
    ],
)
def test_a_failure_names_its_cause(output, cause):
    message = runpy.run_path(str(ROOT / "run.py"))["explain"](output)
    assert message.startswith(output) and cause in message.splitlines()[-1]


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("win32", "AMD64", "3.13", "pygame"),
        ("win32", "ARM64", "3.12", "pygame-ce"),
        ("win32", "ARM64", "3.14", "pygame-ce"),
        ("darwin", "arm64", "3.11", "pygame"),
        ("linux", "x86_64", "3.14", "pygame-ce"),
    ],
)
def test_each_system_gets_one_pygame(system, machine, python, wanted):
    needs = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    where = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    assert [need.name for need in needs if "pygame" in need.name and need.marker.evaluate(where)] == [wanted]


@pytest.mark.parametrize("output", ["error: subprocess-exited-with-error", "No matching distribution found"])
def test_a_32_bit_python_is_not_told_to_try_an_older_one(monkeypatch, output):
    monkeypatch.setattr(sys, "maxsize", 2**31 - 1)
    advice = runpy.run_path(str(Path(__file__).parents[1] / "run.py"))["explain"](output)
    assert "Install a 64-bit one" in advice and "older" not in advice
