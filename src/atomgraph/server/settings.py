"""What the operator of the service chooses."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class ServiceSettings:
    """The service's token and limits.

    Attributes:
        max_queue: OpenRLHF sends a request for each sample of 1,024 prompts at once, and soon stops retrying.
        max_held_bytes: Of all the bodies that are arriving, waiting or running.
        stalled_after: Seconds in which no worker answers, after which the health check fails.
    """

    token: str | None = field(default=None, repr=False)
    workers: int = 2
    max_body_bytes: int = 4_000_000
    max_batch: int = 256
    max_queue: int = 16_384
    max_held_bytes: int = 1_000_000_000
    stalled_after: float = 10
