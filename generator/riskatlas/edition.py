"""An edition: the subjects that one build's settings call for, and the name that it is cited by."""

import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Self

from riskatlas import __version__
from riskatlas.battles.rules import builtin_rules
from riskatlas.battles.tables import battle_subject
from riskatlas.coin.tables import coin_subject
from riskatlas.maps.tables import map_subject
from riskatlas.maps.toml_format import builtin_board
from riskatlas.settings import Settings
from riskatlas.table import Dataset, Subject


@dataclass(frozen=True)
class Edition:
    settings: Settings
    subjects: tuple[Subject, ...]

    @classmethod
    def plan(cls, settings: Settings) -> Self:
        """Read the inputs and list the tables, without solving anything."""
        subjects = []
        if "battles" in settings.only:
            subjects.append(battle_subject("classic", builtin_rules("classic"), cap=settings.cap))
        if "maps" in settings.only:
            subjects.append(map_subject("classic", builtin_board("classic"), players=settings.players))
        if "coin" in settings.only:
            subjects.append(coin_subject(coins=settings.coins))
        return cls(settings, tuple(subjects))

    @property
    def name(self) -> str:
        """The version, and a short hash of the settings and inputs."""
        inputs = {subject.folder: dict(subject.inputs) for subject in self.subjects}
        described = json.dumps([asdict(self.settings), inputs], sort_keys=True)
        return f"{__version__}+{hashlib.sha256(described.encode()).hexdigest()[:8]}"

    @property
    def datasets(self) -> list[Dataset]:
        return [dataset for subject in self.subjects for dataset in subject.datasets]

    @property
    def rows(self) -> int:
        return sum(dataset.rows for dataset in self.datasets)
