"""One row of the benchmark."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np


def same_floats(ours: Any, theirs: Any) -> bool:
    return np.shape(ours) == np.shape(theirs) and np.allclose(ours, theirs, rtol=1e-9, atol=1e-290)


@dataclass(frozen=True, kw_only=True)
class Race:
    """Each side runs in a new process for each timing, so it must be a module-level function whose answer pickles."""

    work: str
    beside: str
    goal: float  # the least that their time may be, as a multiple of ours
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    same: Callable[[Any, Any], bool] = same_floats
