import subprocess
import sys

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(scope="session")
def calc(tmp_path_factory):
    from tests.support.calc import running_calc

    with running_calc(tmp_path_factory.mktemp("office")) as running:
        yield running


@pytest.fixture(scope="session")
def bare_calc(tmp_path_factory):
    """With no add-in."""
    from tests.support.calc import running_calc

    with running_calc(tmp_path_factory.mktemp("bare"), with_addin=False) as running:
        yield running


@pytest.fixture
def run(tmp_path):
    """Runs the lrstar command as a process, in the test's folder."""

    def command(*arguments, **options):
        return subprocess.run(
            [sys.executable, "-m", "lrstar_addin", *map(str, arguments)],
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            **options,
        )

    return command
