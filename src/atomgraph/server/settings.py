"""What the operator of the service chooses."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    workers: int = 2
    max_body_bytes: int = 4_000_000
    max_batch: int = 256
    max_queue: int = 256
