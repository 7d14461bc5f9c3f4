"""The audit's search for the fewest guards, which counts them on the board for each choice that it tries."""

from collections.abc import Mapping
from itertools import combinations

from riskatlas.maps.holdings import MOST_EXTRA, Choice, alphabetical

Links = Mapping[str, frozenset[str]]


def fewest_guards(held: frozenset[str], neighbors: Links, attacks: Links) -> tuple[int, Choice]:
    """The count, and the extra territories that give it.

    A cluster starts by shutting one door, and grows by making safe any territory that it holds or can attack. Clusters
    that do not grow into each other save guards independently, and all but one of them must be single territories.
    """
    threats = {name: neighbors[name] - held for name in held if not neighbors[name] <= held}

    def rank(extra: Choice) -> tuple[int, int, list[tuple[str, str]]]:
        shut = {name for taken in extra for name in attacks[taken] & held if threats[name] <= extra}
        exposed = [taken for taken in extra if not neighbors[taken] - extra <= held]
        return len(threats) - len(shut) + len(exposed), len(extra), sorted(map(alphabetical, extra))

    clusters: set[Choice] = {frozenset()}
    growing = list(threats.values())
    while growing:
        cluster = growing.pop()
        if len(cluster) <= MOST_EXTRA and cluster not in clusters:
            clusters.add(cluster)
            if len(cluster) < MOST_EXTRA:
                near = cluster.union(*(attacks[taken] for taken in cluster))
                growing += (cluster | (neighbors[name] | {name}) - held for name in near)

    singles = sorted((cluster for cluster in clusters if len(cluster) == 1), key=rank)[:MOST_EXTRA]
    choices = {
        cluster.union(*added)
        for cluster in clusters
        for count in range(MOST_EXTRA - len(cluster) + 1)
        for added in combinations(singles, count)
    }
    best = min(choices, key=rank)
    return rank(best)[0], best
