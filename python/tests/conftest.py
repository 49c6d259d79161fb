import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# The Rust tests keep their tables there too, so they are built once.
os.environ.setdefault("TWISTLAB_CACHE", str(ROOT / "target/tmp/tables"))
os.environ.pop("TWISTLAB_NOTATION", None)


@pytest.fixture(scope="session")
def command():
    """Runs the `twistlab` command that the package installed, and gives what it printed."""

    def run(*words, status=0):
        ran = subprocess.run(
            [Path(sys.executable).with_name("twistlab"), *map(str, words)], capture_output=True, text=True, check=False
        )
        assert ran.returncode == status, ran.stderr
        return ran.stdout if status == 0 else ran.stderr

    return run
