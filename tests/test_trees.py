"""Exported trees give what a walk from the root gives."""

import importlib.util
import random
from pathlib import Path

import numpy as np
import pytest

from graphsum.model.trees import Trees

_SPEC = importlib.util.spec_from_file_location("trees", Path(__file__).parents[1] / "scripts" / "trees.py")
export = importlib.util.module_from_spec(_SPEC)
_SPEC.loader.exec_module(export)


def grown(leaves, chance):
    if leaves == 1:
        return chance.randrange(-999, 999) / 1000
    left = chance.randrange(1, leaves)
    return [chance.choice("abc"), chance.randrange(4), grown(left, chance), grown(leaves - left, chance)]


def walked(node, row):
    return walked(node[2 + (row[node[0]] > node[1])], row) if isinstance(node, list) else node


def test_trees_of_any_shape_give_the_leaves_that_a_walk_reaches():
    chance = random.Random(0)
    roots = [grown(leaves, chance) for leaves in range(1, 17)]
    roots.append(export.by_levels([("a", 1), ("b", 2)], [0.1, 0.2, 0.3, 0.4]))
    rows = [{name: chance.randrange(5) for name in "abc"} for _ in range(200)]
    trees = Trees(list(map(export.tree_of, roots)))
    expected = [sum(walked(root, row) for root in roots) for row in rows]
    assert trees.logits({n: np.array([row[n] for row in rows]) for n in "abc"}) == pytest.approx(expected)
    assert trees.logits(rows[0]) == pytest.approx(expected[:1])


def test_a_tree_with_too_many_leaves_is_refused():
    with pytest.raises(ValueError, match="17 leaves"):
        export.tree_of(grown(17, random.Random(0)))
