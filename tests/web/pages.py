import html
import re

from asgiref.sync import async_to_sync
from django.utils.html import strip_tags

from tests.cast import PASSWORD


def start(client, name="Ada", **fields):
    return client.post("/", {"name": name, **fields}).url


def join(client, path, name="Ben"):
    return client.post(f"{path}join/", {"name": name}, follow=True)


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


def download(response):
    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    assert response.is_async
    return async_to_sync(read)()
