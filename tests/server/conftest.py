from tests.server.rig import make_rig, rig, weather  # noqa: F401
