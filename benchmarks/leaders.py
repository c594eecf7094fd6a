"""Two members at the top of the standings, and the game by which they change them."""

from collections.abc import Sequence

from benchmarks.seed import seed
from harness.client import LivePage, Visitor
from harness.site import Site

X_WINS = ["0,0", "1,0", "0,1", "1,1", "0,2"]


def two_leaders(site: Site) -> list[Visitor]:
    members = [Visitor(site.port) for _ in "XO"]
    for member, key in zip(members, seed(site, "leaders", 2), strict=True):
        member.cookies = {"sessionid": key}
    return members


async def let_x_win(pages: Sequence[LivePage]) -> None:
    """Play a 3×3 game on X's page and O's."""
    for index, cell in enumerate(X_WINS):
        await pages[index % 2].wait_for(moves=index)
        await pages[index % 2].press(cell=cell)
