"""The literature's claims on this topic, recomputed."""

from riskatlas.claim import Claim


def battle_claims() -> list[Claim]:
    return []
