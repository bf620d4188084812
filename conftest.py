"""`pytest --nbval solutions` starts kernels outside tests/, where no fixture reaches them."""

from tempfile import TemporaryDirectory

import pytest


def pytest_configure(config):
    home, patch = TemporaryDirectory(prefix="f1tutor-"), pytest.MonkeyPatch()
    patch.setenv("F1TUTOR_HOME", home.name)
    config.add_cleanup(home.cleanup)
    config.add_cleanup(patch.undo)
