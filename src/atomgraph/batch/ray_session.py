"""Starting or joining Ray."""

import logging
import os
import site
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from atomgraph.errors import InputError, require


@contextmanager
def local_ray(cpus: int) -> Iterator[None]:
    """A Ray of our own that stays on loopback and contacts nobody. Enter it before importing Ray."""
    with TemporaryDirectory(prefix="atomgraph-") as home:
        # Even with usage statistics off, Ray asks the clouds' metadata services where it is running, unless
        # it finds this file in the home folder.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        with _environment(
            HOME=home,
            USERPROFILE=home,
            PYTHONUSERBASE=site.getuserbase(),
            RAY_BACKEND_LOG_LEVEL="fatal",
            RAY_USAGE_STATS_ENABLED="0",
            RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # despite its name, it means loopback only on Linux too
        ):
            ray = require("ray", "ray")
            ray.init(
                "local",
                num_cpus=cpus,
                num_gpus=0,
                include_dashboard=False,
                logging_level=logging.ERROR,
                log_to_driver=False,
            )
            try:
                yield
            finally:
                ray.shutdown()


@contextmanager
def joined_ray(address: str) -> Iterator[None]:
    ray = require("ray", "ray")
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise InputError(f"Cannot join Ray at {address}: {error}") from error
    try:
        yield
    finally:
        ray.shutdown()


@contextmanager
def _environment(**values: str) -> Iterator[None]:
    before = {name: os.environ[name] for name in values if name in os.environ}
    os.environ.update(values)
    try:
        yield
    finally:
        for name in values:
            del os.environ[name]
        os.environ.update(before)
