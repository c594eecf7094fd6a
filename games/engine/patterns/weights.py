"""How good a scene is, and which moves look best in it. `benchmarks/fitting.py` makes the weights.

Each is a sum over four planes, a byte to a cell: the threats of the side to move and of the other, then their
building sums. A weight is a byte too, so `bytes.translate` looks a whole plane up at once.
"""

import json
from itertools import compress
from pathlib import Path
from zlib import adler32

from games.engine.patterns.scene import Scene

FILE = Path(__file__).with_name("weights.json")
SURE = 400
"""A lead of this much makes a win e times as likely as a loss."""
THREAT_SCALE = 6
MOST_APPEAL = 63

Weights = list[dict[str, int]]


def planes_of(scene: Scene) -> tuple[bytes, bytes, bytes, bytes]:
    return scene.mine, scene.theirs, scene.building(scene.side), scene.building(1 - scene.side)


def _tables(weights: Weights) -> list[bytes]:
    return [bytes(plane.get(str(code), 0) for code in range(256)) for plane in weights]


_fitted = json.loads(FILE.read_text())
_MY_THREAT, _THEIR_THREAT, _MY_BUILDING, _THEIR_BUILDING = _tables(_fitted["worth"])
_APPEAL = _tables(_fitted["appeal"])
_TEMPO: int = _fitted["tempo"]


def standing(scene: Scene) -> int:
    """Return how far ahead the side to move is."""
    mine, theirs, my_building, their_building = planes_of(scene)
    # The low half of an Adler checksum is the sum of the bytes, and takes a fifth of the time of `sum`.
    threats = (adler32(mine.translate(_MY_THREAT)) & 0xFFFF) - (adler32(theirs.translate(_THEIR_THREAT)) & 0xFFFF)
    built = adler32(my_building.translate(_MY_BUILDING)) & 0xFFFF
    against = adler32(their_building.translate(_THEIR_BUILDING)) & 0xFFFF
    return _TEMPO + THREAT_SCALE * threats + built - against


def appeal(scene: Scene) -> bytes:
    """Return how much each cell looks like the move to make. A taken cell has none."""
    total = sum(
        [int.from_bytes(plane.translate(table)) for plane, table in zip(planes_of(scene), _APPEAL, strict=True)]
    )
    return total.to_bytes(scene.grid.area)


def likely_moves(scene: Scene) -> list[int]:
    """Return the cells that make or spoil a shape, best first."""
    appeals = appeal(scene)
    return sorted(compress(scene.grid.cells, appeals), key=appeals.__getitem__, reverse=True)
