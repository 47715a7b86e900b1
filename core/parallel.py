"""The one way that work is spread over cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from itertools import chain, islice
from typing import TypeVar

from core.errors import WikigleanError

T = TypeVar("T")
R = TypeVar("R")

_TASKS_PER_WORKER = 2  # one running and one waiting


def usable_cores() -> int:
    """The cores that this process may use, within its affinity and its container's CPU limit."""
    from loky import cpu_count  # slow to import, and workers never ask

    return int(cpu_count())


def parallel_map(
    function: Callable[[T], R], tasks: Iterable[T], workers: int | None = None
) -> Iterator[R]:
    """Like `map`, in order and in flat memory, on `workers` processes (default: every core).

    With one worker or one task, no process is started. Workers start afresh, so `function`
    must be picklable, and opens what it needs itself (once, under `functools.cache`).
    """
    tasks = iter(tasks)
    head = [] if workers == 1 else list(islice(tasks, 2))
    workers = (workers or usable_cores()) if len(head) == 2 else 1
    if workers == 1:
        yield from map(function, chain(head, tasks))
        return
    # Forking would copy open databases, and locks held by the progress bar's thread.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield from ordered_map(pool, function, chain(head, tasks), workers * _TASKS_PER_WORKER)
    except BrokenExecutor as error:
        raise WikigleanError("a worker process died; if memory ran out, lower --workers") from error
    finally:
        pool.shutdown(cancel_futures=True)


def ordered_map(
    executor: Executor, function: Callable[[T], R], tasks: Iterable[T], ahead: int
) -> Iterator[R]:
    """Map on any executor, with at most `ahead` tasks taken and not yet handed back."""
    pending: deque[Future[R]] = deque()
    for task in tasks:
        pending.append(executor.submit(function, task))
        if len(pending) >= ahead:
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A pool's workers would otherwise wait for ever once their parent is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
