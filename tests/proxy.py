"""A TCP proxy that simulates a slow and unreliable link to a server on loopback."""

import asyncio
import random
import threading
from contextlib import suppress


class Proxy:
    """Delay each direction by half the round trip, give or take the jitter, in seconds."""

    def __init__(self, server, round_trip=0.0, jitter=0.0):
        self.mend()
        self._server, self.round_trip, self.jitter = server, round_trip, jitter
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._connect, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def mend(self):
        self.round_trip = self.jitter = 0.0
        self.is_cut = False
        self.loses_replies = False  # the request arrives, and then the line breaks
        self._chance = random.Random(0)

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _connect(self, from_client, to_client):
        with suppress(OSError, asyncio.CancelledError):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server.port)
            await asyncio.gather(
                self._pass(from_client, to_server, lambda: self.is_cut),
                self._pass(from_server, to_client, lambda: self.is_cut or self.loses_replies),
            )
        to_client.close()

    async def _pass(self, reader, writer, is_lost):
        due = 0
        try:
            while (data := await reader.read(1 << 20)) and not is_lost():
                delay = (self.round_trip + self._chance.uniform(-self.jitter, self.jitter)) / 2
                due = max(due + 1e-6, self._loop.time() + delay)  # in order
                self._loop.call_at(due, _write, writer, data)
            await asyncio.sleep(due - self._loop.time())
        finally:
            writer.close()

    async def _close(self):
        self._listener.close()
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._run(self._close())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


def _write(writer, data):
    if not writer.is_closing():
        writer.write(data)
