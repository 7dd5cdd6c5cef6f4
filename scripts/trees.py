"""Exports fitted trees in the form that `graphsum/model/trees.py` evaluates."""

import json
from collections import defaultdict

from graphsum.model.trees import MOST_LEAVES, UNIT, Tree


def tree_of(root) -> Tree:
    """A node is a leaf's log-odds, or a feature, a threshold, and the nodes for at most that and for more."""
    masks, leaves = defaultdict(int), []

    def visit(node):
        if not isinstance(node, list):
            leaves.append(round(node / UNIT))
            return
        name, threshold, left, right = node
        start = len(leaves)
        visit(left)
        masks[name, threshold] |= 2 ** len(leaves) - 2**start
        visit(right)

    visit(root)
    if len(leaves) > MOST_LEAVES:
        raise ValueError(f"A tree has {len(leaves)} leaves, and may have {MOST_LEAVES}.")
    return Tree([name for name, _ in masks], [limit for _, limit in masks], [*masks.values()], leaves)


def by_levels(tests, leaves):
    """The root of a tree in which all nodes of a level have the same test."""
    if not tests:
        return leaves[0]
    half = len(leaves) // 2
    return [*tests[0], by_levels(tests[1:], leaves[:half]), by_levels(tests[1:], leaves[half:])]


def write_trees(path, content) -> None:
    """As JSON, with a line for each tree."""
    text = json.dumps(content, separators=(",", ":"), default=lambda trees: trees.trees)
    path.write_text(text.replace("]],", "]],\n") + "\n", "utf-8")
