from harness.client import Visitor
from harness.site import Site


async def test_a_restarted_server_follows_topics_before_it_has_served_a_page(tmp_path):
    with Site(tmp_path) as site:
        ada = Visitor(site.port)
        path = ada.request("/tournaments/new/", {}).headers["Location"]
        ada.request(path, {"name": "Ada"})
        topics = ada.topics_of(path)
    with site:
        page = await ada.open_page("/live/", topics)
        stamps = (await page.receive()).get("stamps", {})
    assert sorted(topic.partition(":")[0] for topic in stamps) == [
        "absence",
        "announcement",
        "entry",
        "inbox",
        "phase",
        "place",
        "table",
    ]
