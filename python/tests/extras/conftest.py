"""Keeps the libraries from reporting their use, and their files out of the user's folders."""

import os
import tempfile

import pytest

# They read these when they are imported.
FOLDER = tempfile.TemporaryDirectory(prefix="twistlab-")
os.environ.update(
    HF_DATASETS_CACHE=f"{FOLDER.name}/datasets",
    HF_HUB_DISABLE_TELEMETRY="1",
    HF_UPDATE_DOWNLOAD_COUNTS="0",
    INSPECT_DISPLAY="none",
    INSPECT_LOG_DIR=f"{FOLDER.name}/logs",
    RAY_USAGE_STATS_ENABLED="0",
    # On any system, this keeps Ray to the loopback address.
    RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",
)
os.environ.pop("RAY_ADDRESS", None)


def pytest_collection_modifyitems(items):
    """The warnings of these libraries are not ours to mend."""
    for item in items:
        if item.path.parent.name == "extras":
            item.add_marker(pytest.mark.filterwarnings("ignore"))
            item.add_marker(pytest.mark.timeout(1800))


def pytest_unconfigure():
    FOLDER.cleanup()
