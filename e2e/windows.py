"""A pool of browser windows that tests reuse.

A page loads four times as fast where it has been before. Each window is a browser context, so no
two share cookies or storage, and both are emptied between tests.
"""

from contextlib import suppress
from unittest.mock import Mock

from playwright.sync_api import Error

from e2e.game import count_requests

_DESKTOP = {"width": 1280, "height": 720}
_MEDIA = {"color_scheme": "light", "reduced_motion": "no-preference", "forced_colors": "none"}
_MOST_KEPT = 10


class Windows:
    def __init__(self, browser):
        self._browser, self._idle = browser, []

    def take(self, viewport=_DESKTOP, **options):
        """Take a window from the pool. The options are those of a browser context."""
        media = {name: options.pop(name, usual) for name, usual in _MEDIA.items()}
        if window := next((idle for idle in self._idle if idle.options == options), None):
            self._idle.remove(window)
        else:
            window = Window(self._browser, options)
        window.page.set_viewport_size(viewport)
        window.page.emulate_media(media="null", **media)
        return window

    def give_back(self, window):
        with suppress(Error):  # the test may have closed the page, or stopped its server
            if not window.is_altered():
                window.empty()
                self._idle.insert(0, window)
                if len(self._idle) > _MOST_KEPT:
                    self._idle.pop().close()
                return
        window.close()


class Window:
    """A reusable window. `errors` lists script errors and what the security policy blocked."""

    def __init__(self, browser, options):
        self.options, self.errors = options, []
        self._context = context = browser.new_context(**options)
        count_requests(context)
        context.on("weberror", lambda error: self.errors.append(error.error))
        context.on(
            "console", lambda line: "Security Policy" in line.text and self.errors.append(line.text)
        )
        self.page = page = context.new_page()
        # These methods have effects that would last beyond a test.
        self._alterations = [
            *_spies(page, "add_init_script on once route"),
            *_spies(context, "add_init_script on route set_offline grant_permissions"),
            *_spies(context, "new_cdp_session"),
            *_spies(context.clock, "install pause_at set_fixed_time set_system_time"),
            *_spies(page.keyboard, "down"),
        ]

    def is_altered(self):
        return bool(self.errors) or any(spy.called for spy in self._alterations)

    def empty(self):
        for other in set(self._context.pages) - {self.page}:
            other.close()
        self.page.goto("/healthz")  # of the same site, and with no script to store anything
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.mouse.move(-1, -1)
        self.page.mouse.up()
        self._context.clear_cookies()

    def close(self):
        self._context.close()


def _spies(owner, methods):
    for name in methods.split():
        setattr(owner, name, spy := Mock(wraps=getattr(owner, name)))
        yield spy
