"""The literature's claims on this topic, recomputed."""

from riskatlas.claim import Claim


def map_claims() -> list[Claim]:
    return []
