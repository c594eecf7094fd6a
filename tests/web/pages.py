import html
import re

from asgiref.sync import async_to_sync
from django.test import Client
from django.utils.html import strip_tags

from games.engine import review_game
from games.models import Match
from games.services import reviews
from tests.cast import PASSWORD

# The answer to "Is this the same person?"
SOMEONE_ELSE = {"name-is": "new"}


def start(client, name="Ada", **fields):
    return client.post("/", {"name": name, **fields}).url


def join(client, path, name="Ben"):
    return client.post(f"{path}join/", {"name": name}, follow=True)


def joined(host, friend, **options):
    path = start(host, **options)
    join(friend, path)
    return path


def press(client, path, **fields):
    """Submit the match page's form as a browser without JavaScript would."""
    tokens = dict(re.findall(r'name="(turn|game|offer)" value="(\d+)"', client.get(path).text))
    return client.post(path, tokens | fields, follow=True)


def play(path, first, second, cells):
    for index, (row, column) in enumerate(cells):
        response = press(second if index % 2 else first, path, cell=f"{row},{column}")
    return response


def words(markup):
    return " ".join(html.unescape(strip_tags(markup)).split())


def text_of(response, element_id):
    return words(re.search(rf'<p[^>]* id="{element_id}".*?</p>', response.text, re.DOTALL)[0])


def sign_up(client, username, **fields):
    return client.post(
        "/accounts/signup/", {"username": username, "password1": PASSWORD, "password2": PASSWORD} | fields
    )


def sign_in(client, username, password=PASSWORD, path="/accounts/login/"):
    return client.post(path, {"username": username, "password": password})


def own_id(client):
    """The id of whoever is playing now, if anyone is."""
    found = re.fullmatch(r"/players/(\d+)/", client.get("/me/").url)
    return found and int(found[1])


def people_on(client):
    """The names on a browser's own page: whoever is playing now, and then the others."""
    page = client.get("/me/", follow=True).text
    own, _, others = page.partition('id="people"')
    return re.findall(r'<h1><bdi id="opponent-\d+">(.*?)</bdi>', own) + re.findall(
        r'<bdi id="opponent-\d+">(.*?)</bdi>', others.partition("</section>")[0]
    )


def answer(client, question, button):
    """Press a button on a page that asks about a form, which sends that form again."""
    hidden = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)">', question.text)
    fields = {name: html.unescape(value) for name, value in hidden if name != "csrfmiddlewaretoken"}
    name, value = re.search(
        rf'<button[^>]* name="([^"]+)" value="([^"]*)"[^>]*>(?:<span>)?{button}', question.text
    ).groups()
    return client.post(question.request["PATH_INFO"], fields | {name: value})


def seat_link(client, path):
    return re.search(r"/seat/[\w-]+/", client.post(f"{path}device/").text)[0]


def marks_in(client, path):
    return client.get(f"{path}updates/").json()["state"]["marks"]


def seated(path):
    match = Match.objects.get(code=path.split("/")[2])
    return match.player_x, match.player_o


def download(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    assert response.is_async
    return async_to_sync(read)()


def buttons_in(response, row):
    """The labels in one of a match's rows of buttons. The main one has a star, and one that is not ready a dash."""
    markup = re.search(rf'<div id="{row}".*?</div>', response.text, re.DOTALL)[0]
    buttons = re.findall(r"<(?:a|button) ([^>]*)>(.*?)</", markup)
    return ["*" * ("primary" in tag) + "-" * ("aria-disabled" in tag) + words(label) for tag, label in buttons]


def reviewed(client, path):
    """The page, once a worker has done what the first look asked for."""
    client.get(path)
    while claimed := reviews.claim_next():
        reviews.keep(claimed[0], review_game(claimed[1], seconds=0.3))
    return client.get(path)


def review_in(response):
    return words(re.search(r'<section[^>]* id="review".*?</section>', response.text, re.DOTALL)[0])


def new_browser(**options):
    """A client that, like a browser, has seen a page before it sends a form."""
    client = Client(**options)
    client.get("/accounts/login/")
    return client
