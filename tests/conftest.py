import logging
from compileall import compile_dir
from pathlib import Path

from hypothesis import HealthCheck, settings

# The tests start over a hundred processes. Where PYTHONDONTWRITEBYTECODE is set, as in many containers, each
# would compile the package again, which takes as long as the rest of its start.
compile_dir(Path(__file__).parents[1] / "src", quiet=2)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Reraise(logging.Handler):
    """The checks survive a rule that raises, and only log it. A test must not."""

    def emit(self, record):
        if record.exc_info:
            raise record.exc_info[1]


logging.getLogger("atomgraph.checks").setLevel(logging.DEBUG)
logging.getLogger("atomgraph.checks").addHandler(Reraise())
