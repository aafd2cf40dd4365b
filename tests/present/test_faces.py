from itertools import combinations

import numpy as np

from netgame.present.faces import DISTINCT, NAMES, PLAYERS, SYMBOLS
from netgame.protocol import COLOURS

# Björn Ottosson's matrices, from linear sRGB to Oklab. A difference of 2 is just noticeable.
CONES = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]]
OKLAB = [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]


def nearest(colours):
    seen = 100 * np.cbrt((np.array(colours) / 255) ** 2.2 @ np.transpose(CONES)) @ np.transpose(OKLAB)
    return min(np.linalg.norm(one - other) for one, other in combinations(seen, 2))


def test_twelve_faces_are_easy_to_tell_apart_and_no_two_are_alike():
    assert DISTINCT == 12 and len(set(NAMES)) == len(PLAYERS) == len(set(SYMBOLS)) == COLOURS
    assert nearest(PLAYERS[:12]) > 15 and nearest(PLAYERS) > 8
