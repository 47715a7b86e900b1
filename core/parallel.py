"""The one way that work is spread over cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from itertools import chain, islice
from multiprocessing.connection import Connection, wait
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
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(workers, context, _start_worker, (lifeline,))
    try:
        yield from ordered_map(pool, function, chain(head, tasks), workers * _TASKS_PER_WORKER)
    except BrokenExecutor as error:
        raise WikigleanError("a worker process died; if memory ran out, lower --workers") from error
    except BaseException:
        held_end.close()  # after Ctrl-C or an error, do not wait for tasks that may take minutes
        raise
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


def collect_garbage_seldom() -> None:
    """The engine makes many objects and few cycles, so this saves a sixth of its time."""
    gc.set_threshold(100_000)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    collect_garbage_seldom()
    threading.Thread(target=_exit_when_cut, args=[lifeline], daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    """The parent closes its end to stop the workers; so does its death."""
    wait([lifeline])
    os._exit(1)
