"""Keeps every test away from the user's cache."""

import gc
from collections.abc import Iterator

import pytest

pytest.register_assert_rewrite("support")
# The tests keep many compiled packs alive, and frequent collections would scan them all each time.
gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEWRIGHT_CACHE", str(tmp_path_factory.mktemp("cache")))
        for name in ("RULEWRIGHT_DEBUG", "NO_COLOR", "FORCE_COLOR"):
            patch.delenv(name, raising=False)
        yield


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--update-snapshots",
        action="store_true",
        help="Write the messages in tests/diagnostics/*.snap, and docs/diagnostics.md, anew.",
    )
