"""Trees written inline: `私は>3 本と=2 雑誌を 買った。`.

`>n` names the head, `=n` the head of a conjunct, and with neither it is the next bunsetsu.
"""

import re

import numpy as np

from gojun.model.reading import Reading
from gojun.syntax.bunsetsu import align
from gojun.syntax.tree import Tree, is_well_formed


def tree(notation):
    parts = [re.fullmatch(r"(.+?)(?:([>=])(\d+))?", part).groups() for part in notation.split(" ")]
    heads = [int(head or i + 1) for i, (_, _, head) in enumerate(parts)]
    heads[-1] = -1
    assert is_well_formed(heads)
    bunsetsu = align([text for text, _, _ in parts])
    return Tree(bunsetsu, tuple(heads), tuple(mark == "=" for _, mark, _ in parts))


def reading(notation, swaps=None, default=-9.0):
    """A reading that is certain of its tree."""
    parsed = tree(notation)
    return Reading(
        parsed,
        np.ones(len(parsed)),
        np.eye(len(parsed))[list(parsed.heads)],
        np.array(parsed.conjunct, float),
        dict.fromkeys(parsed.sibling_pairs, default) | (swaps or {}),
        np.zeros((len(parsed), 1)),
    )
