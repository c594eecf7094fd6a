"""What a 3×3 match page weighs as Chromium receives it: every byte over HTTP, headers and service worker included."""

import shutil
from typing import Any

from playwright.async_api import async_playwright

from benchmarks.ours import ours
from harness.client import Visitor
from harness.relay import Relay

# Long enough for whatever a browser fetches after a page has loaded.
SETTLING_MS = 6000


async def page_weight() -> dict[str, Any]:
    figures = {}
    async with ours() as running, async_playwright() as playwright:
        host, friend = Visitor(running.site.port), Visitor(running.site.port)
        path = host.start_match(name="Ada")
        friend.join(path, "Ben")
        chromium = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        page = await chromium.new_page()
        with Relay(running.site.port) as relay:
            await page.context.add_cookies(
                [{"name": name, "value": value, "url": relay.url} for name, value in host.cookies.items()]
            )
            for cache in ("cold", "warm"):
                await page.goto(relay.url + path)
                await page.wait_for_timeout(SETTLING_MS)
                requests = [each for each in relay.requests if not each.startswith("GET /ws/")]
                figures[f"match_page_{cache}"] = {"requests": len(requests), "kb": sum(relay.replies) / 1000}
                relay.forget()
        await chromium.close()
    return figures
