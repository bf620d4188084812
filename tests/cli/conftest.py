import os
import subprocess
import sys

import pytest


@pytest.fixture
def run(tmp_path):
    """The real command, in an empty folder. A traceback always fails the test."""

    def run(*words, typed="", **environment):
        result = subprocess.run(
            [sys.executable, "-m", "f1tutor", *map(str, words)],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**os.environ, **environment},
            timeout=120,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run
