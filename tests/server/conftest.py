import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx
import pytest
from chromium import browser, tab  # noqa: F401
from obedient_verifier import ObedientVerifier

from atomgraph.server.settings import ServiceSettings

uvicorn = pytest.importorskip("uvicorn")


@pytest.fixture(scope="session")
def atomgraph_command():
    return [sys.executable, "-c", "from atomgraph.cli import main; main()"]


@pytest.fixture(scope="session")
def run_service(atomgraph_command):
    """Starts the real command. Gives its process, and a client pointed at it."""

    @contextmanager
    def run(*flags, prefix=()):
        command = [*prefix, *atomgraph_command, "serve", "--port", "0", *flags]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        ) as process:
            try:
                line = process.stdout.readline()
                url = re.search(r"http://127\.0\.0\.1:\d+", line)
                assert url, line + process.stdout.read()
                with httpx.Client(base_url=url[0], timeout=60, trust_env=False) as client:
                    yield process, client
            finally:
                process.terminate()

    return run


@pytest.fixture(scope="session")
def client(run_service):
    with run_service("--workers", "1", "--max-batch", "8", "--max-body-bytes", "20000") as (_, client):
        yield client


@pytest.fixture(scope="session")
def guarded(run_service):
    with run_service("--workers", "1", "--checks-only", "--token", "sesame") as (_, client):
        yield client


@pytest.fixture(scope="module")
def obedient():
    """A service with two workers and room for one request to wait. See `ObedientVerifier`."""
    from atomgraph.server.app import create_app

    app = create_app(
        ObedientVerifier(),
        ServiceSettings(workers=2, max_queue=1, max_body_bytes=5000, max_held_bytes=5000, stalled_after=3),
    )
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            yield client
        server.should_exit = True
        thread.join()
