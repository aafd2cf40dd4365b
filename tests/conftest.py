import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"
# Dozens of tests start netgame as a process, and with this set each would compile all of it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def _fail_a_skip_in_ci(report):
    """CI installs all that the tests need, so a skip there would hide a test that no longer runs."""
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_a_skip_in_ci((yield))


def pytest_itemcollected(item):
    """Refuse a second try for a test of a kill: what it loses one time in three is a fault, and not the machine's."""
    if item.get_closest_marker("racing") and ("kill" in item.nodeid or not item.get_closest_marker("slow")):
        raise pytest.UsageError(f"{item.nodeid}: only a slow test can be marked as racing, and never one of a kill.")
