import shutil
from pathlib import Path

from tests.cast import missing

FULL_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
HEADLESS_SHELL = "chromium-headless-shell"
FLAGS = [
    # lan.test is a plain-http origin that is not localhost, as a friend on the same network would see it.
    "--host-resolver-rules=MAP lan.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    # Imitating a graphics card costs more than drawing without one.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
# The shell refuses notifications unasked, so pages would lack the "Notify me" that they have in a real browser.
NOT_YET_ASKED = "Object.defineProperty(Notification, 'permission', { value: 'default' })"


class Chromium:
    """Makes browser contexts, in the headless shell if it is installed, which needs a fraction of the CPU."""

    def __init__(self, playwright):
        self._launcher = playwright.chromium
        self._running = {}

    def new_context(self, *, needs_full_browser, **options):
        shell = shutil.which(HEADLESS_SHELL)
        if needs_full_browser or not shell:
            return self._browser(self._find_full_browser()).new_context(**options)
        context = self._browser(shell).new_context(**options)
        context.add_init_script(NOT_YET_ASKED)
        return context

    def close(self):
        for browser in self._running.values():
            browser.close()

    def _browser(self, program):
        if program not in self._running:
            self._running[program] = self._launcher.launch(executable_path=program, args=FLAGS)
        return self._running[program]

    def _find_full_browser(self):
        on_path = filter(None, map(shutil.which, FULL_BROWSERS))
        program = next(on_path, self._launcher.executable_path)
        if not Path(program).exists():
            missing("Chromium", "put `chromium` on PATH, or run `.venv/bin/playwright install chromium`")
        return program
