"""A faster replacement for Playwright's `expect`.

Each time that it looks for an element in vain, it describes the whole page for the message of a
failure. With a board's cells on it, that stops the page for a third of a second. Its other ways
of asking the same do not.
"""

from playwright import sync_api

# Generous, as a failure must mean a fault and not a busy machine.
sync_api.expect.set_options(timeout=30_000)


class expect:
    def __init__(self, target):
        self._target, self._assertions = target, sync_api.expect(target)

    def __getattr__(self, name):
        return getattr(self._assertions, name)

    def to_be_visible(self):
        self._target.wait_for()

    def to_have_text(self, text, **options):
        self._assertions.to_have_text(_listed(text), **options)

    def to_contain_text(self, text, **options):
        self._assertions.to_contain_text(_listed(text), **options)


def _listed(text):
    return text if isinstance(text, list) else [text]
