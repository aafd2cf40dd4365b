import pytest


@pytest.fixture
def write(tmp_path):
    """Writes a bot file whose `choose` gives that expression."""

    def write(answer, before="", name="bot.py"):
        (path := tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        path.write_text(f"{before}\nclass Bot:\n    def choose(self, *seen):\n        return {answer}\n", "utf-8")
        return path

    return write
