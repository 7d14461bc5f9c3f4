"""How easy each territory is to defend, and how central it is.

The defense measures are those of the essay "Risky :: Analysis". They are about defense, so a territory's neighbors are
those that can attack it. As written, the essay's formulas do not give the essay's ranking; counting every internal
neighbor toward security, the "sibling" reading, does. We compute both.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import networkx as nx

from riskatlas.maps.board import Board
from riskatlas.maps.ratios import Ratio, mean, ratio


@dataclass(frozen=True, kw_only=True)
class TerritoryMeasures:
    territory: str
    continent: str
    kind: Literal["door", "inland"]
    neighbors: int
    internal: int
    external: int
    insularity: Ratio
    inland_bonus: int
    homeland: Ratio
    security: Ratio
    attractiveness: Ratio
    sibling_attractiveness: Ratio
    betweenness: float
    closeness: float
    chokepoint: bool


def measure_territories(board: Board, *, players: int) -> list[TerritoryMeasures]:
    """The measures of every territory, sorted by name."""
    continent = {territory.name: territory.continent for territory in board.territories}
    # Sorted, so that networkx adds its floats in an order that does not depend on the map file's.
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(sorted(continent))
    graph.add_edges_from(board.borders())
    doors = {target for source, target in graph.edges if continent[source] != continent[target]}
    betweenness = nx.betweenness_centrality(graph)
    closeness = nx.closeness_centrality(graph)
    chokepoints = set(nx.articulation_points(graph.to_undirected()))

    def measure(name: str) -> TerritoryMeasures:
        neighbors = len(graph.pred[name])
        siblings = {neighbor for neighbor in graph.pred[name] if continent[neighbor] == continent[name]}
        internal, external = len(siblings), neighbors - len(siblings)
        insularity = ratio(1, neighbors)
        inland_bonus = int(name not in doors)
        homeland = ratio(internal + Fraction(external, players), neighbors)
        security = ratio(len(siblings - doors), neighbors)
        return TerritoryMeasures(
            territory=name,
            continent=continent[name],
            kind="door" if name in doors else "inland",
            neighbors=neighbors,
            internal=internal,
            external=external,
            insularity=insularity,
            inland_bonus=inland_bonus,
            homeland=homeland,
            security=security,
            attractiveness=mean([insularity, inland_bonus, homeland, security]),
            sibling_attractiveness=mean([insularity, inland_bonus, homeland, ratio(internal, neighbors)]),
            betweenness=betweenness[name],
            closeness=closeness[name],
            chokepoint=name in chokepoints,
        )

    return [measure(name) for name in graph]
