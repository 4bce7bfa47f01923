"""Shared fixtures live in tests/support/. This file keeps a run apart from the machine that it runs on."""

import gc
import os
import signal

from lotrinh.settings import Settings

pytest_plugins = [f"tests.support.{name}" for name in ("postgres", "api", "servers", "programs", "sharing", "warm")]


def pytest_configure() -> None:
    for name, field in Settings.model_fields.items():
        if name != "cache_dir":
            os.environ.pop(str(field.validation_alias or name).upper(), None)
    os.environ["LOTRINH_PUBLIC_SERVICES"] = os.environ["LOTRINH_RATE_LIMIT"] = "off"
    Settings.model_config["env_file"] = None
    os.environ.setdefault("NUMBA_CACHE_DIR", str(Settings().cache_dir / "numba"))
    gc.set_threshold(100_000)  # a worker holds the whole catalog, and would spend much of its time walking it
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `timeout pytest` still stops its servers
