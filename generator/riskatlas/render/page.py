"""What a topic hands over to be staged."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Page:
    address: str  # such as "battles/classic/"; the home page's is empty
    title: str
    template: str
    context: Mapping[str, object] = field(default_factory=dict)
    tab: str | None = None  # its heading in the nav; None keeps it out

    @property
    def source(self) -> str:
        return f"{self.address}index.md"

    @property
    def root(self) -> str:
        """The relative link from here to the home page."""
        return "../" * self.address.count("/")
