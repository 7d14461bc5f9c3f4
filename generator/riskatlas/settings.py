"""The settings of one build, with their defaults and limits."""

from dataclasses import dataclass

from riskatlas.errors import InputError

TOPICS = ("battles", "maps", "coin")
LIMITS = {"cap": (1, 5_000), "coins": (1, 1_000), "players": (2, 100)}


@dataclass(frozen=True, kw_only=True)
class Settings:
    cap: int = 100
    coins: int = 20
    players: int = 4
    only: tuple[str, ...] = TOPICS

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            if not least <= (value := getattr(self, name)) <= most:
                raise InputError(f"--{name} must be from {least} to {most:,}, not {value}")
        for topic in self.only:
            if topic not in TOPICS:
                raise InputError(f"--only must be one of {', '.join(TOPICS)}, not {topic!r}")
        # Order and repeats mean nothing, so they must not reach the edition's name.
        object.__setattr__(self, "only", tuple(topic for topic in TOPICS if topic in self.only))
