"""Edges into igraph."""

import igraph

from graphsum.graph.edges import Edges


def to_igraph(edges: Edges) -> igraph.Graph:
    """The graph without its weights, which igraph takes fastest as a list beside it."""
    # igraph reads pairs of Python integers three times as fast as an array.
    return igraph.Graph(edges.nodes, zip(edges.source.data, edges.target.data, strict=True))
