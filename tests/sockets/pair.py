from contextlib import suppress

from websockets import ConnectionClosed

from harness.client import Visitor
from tests.cast import PASSWORD


class Pair:
    """Ada and Ben in a match, each with a live page."""

    @classmethod
    async def start(cls, site, bens_site=None, **options):
        pair = cls()
        pair.ada, pair.ben = Visitor(site.port), Visitor((bens_site or site).port)
        pair.path = pair.ada.start_match(name="Ada", **options)
        pair.ben.join(pair.path, "Ben")
        pair.x, pair.o = await pair.ada.open_page(pair.path), await pair.ben.open_page(pair.path)
        return pair

    async def play(self, *cells):
        for row, column in cells:
            mover, other = (self.x, self.o) if self.x.state["canMove"] else (self.o, self.x)
            assert await mover.press(cell=f"{row},{column}") is None
            await other.wait_for(turnToken=mover.state["turnToken"])
        return self

    def stored(self, site, columns="moves"):
        code = self.path.split("/")[2]
        return site.query(
            f"SELECT {columns} FROM games_game g JOIN games_match m ON m.id = match_id WHERE code = '{code}'"
        )[0]


def sign_up(visitor, username):
    response = visitor.request(
        "/accounts/signup/", {"username": username, "password1": PASSWORD, "password2": PASSWORD}
    )
    assert response.status == 302


async def closing_code(socket):
    with suppress(ConnectionClosed):
        while True:
            await socket.recv()
    return socket.close_code
