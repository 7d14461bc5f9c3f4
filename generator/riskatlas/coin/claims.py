"""The literature's claims on this topic, recomputed."""

from riskatlas.claim import Claim


def coin_claims() -> list[Claim]:
    return []
