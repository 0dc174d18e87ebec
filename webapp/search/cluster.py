"""Run the batches of `lifeboard search` on a Dask cluster."""

import logging
import pickle
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import partial
from typing import Any

from ..messages import Refusal
from ..release import release
from .soups import Spec
from .splitting import distribute
from .tally import Tally

_CONNECT_SECONDS = 10


def on_cluster(
    spec: Spec, count: int, address: str, jobs: int | None, on_wait: Callable[[], None]
) -> Generator[Tally, None, None]:
    """Run a search on the Dask cluster at this address, yielding each batch's tally once.

    Dask reruns a lost worker's batches. `on_wait` is called whenever no worker is left.
    """
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise Refusal("A cluster needs Dask: install the extra lifeboard[cluster].") from None

    def wait_for_a_worker() -> None:
        if not client.nthreads():
            on_wait()
            client.wait_for_workers(1)

    is_connected = False
    try:
        get_address_host_port(address)  # a client with a malformed one takes long to die
        with (
            _without_dask_logs(),
            Client(address, timeout=_CONNECT_SECONDS, set_as_default=False) as client,
        ):
            is_connected = True
            wait_for_a_worker()
            workers = jobs or sum(client.nthreads().values()) or 1
            executor = _SameRelease(client.get_executor(pure=False))
            client.run(executor.run, pickle.dumps(release))
            yield from distribute(spec, count, executor, workers, wait_for_a_worker)
    except Exception as error:  # whatever went wrong over there is raised again here
        if is_connected and isinstance(error, OSError | CancelledError):
            raise Refusal(
                "The connection to the cluster at %(address)s was lost.", address=address
            ) from error
        raise Refusal(
            "The search failed on the cluster at %(address)s: %(cause)s",
            address=address,
            cause=str(error).partition("\n")[0] or type(error).__name__,
        ) from error


class _SameRelease(Executor):
    """An executor whose calls fail on any worker that runs another release of Lifeboard."""

    def __init__(self, executor: Executor) -> None:
        self._executor, wanted = executor, release()

        # A local function is sent as code, and the call as bytes, so any release can get this far.
        def run(call: bytes) -> Any:
            try:
                from webapp.release import release

                found = release()
            except ImportError:
                found = "an earlier one, or none"
            if found != wanted:
                raise RuntimeError(
                    f"every worker needs this release of Lifeboard ({wanted}), but one has {found}."
                )
            return pickle.loads(call)()

        self.run = run

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._executor.submit(self.run, pickle.dumps(partial(function, *args, **kwargs)))


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Silence logging, since Dask logs a traceback for each failure that it also raises."""
    before = logging.root.manager.disable
    logging.disable()
    try:
        yield
    finally:
        logging.disable(before)
