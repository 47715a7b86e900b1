import itertools
import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from core.errors import WikigleanError
from core.parallel import ordered_map, parallel_map


@pytest.mark.parametrize("workers", [1, 2, None])
def test_results_keep_their_order(workers):
    assert list(parallel_map(abs, range(-30, 0), workers)) == list(range(30, 0, -1))


@pytest.mark.parametrize(("tasks", "workers"), [([], 2), ([1], 2), ([1, 2, 3], 1)])
def test_little_work_stays_in_this_process(tasks, workers):
    assert list(parallel_map(lambda _: os.getpid(), tasks, workers)) == [os.getpid()] * len(tasks)


def test_only_a_few_tasks_are_taken_ahead():
    tasks = itertools.count()
    with ThreadPoolExecutor(2) as executor:
        assert next(ordered_map(executor, abs, tasks, ahead=4)) == 0
    assert next(tasks) == 4


def test_a_task_s_error_comes_after_the_results_before_it():
    results = parallel_map(int, ["1", "x", "3"], 2)
    assert next(results) == 1
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_a_dead_worker_is_one_line():
    with pytest.raises(WikigleanError, match="worker process died"):
        list(parallel_map(os._exit, [1, 1], 2))


def test_giving_up_ends_the_tasks_under_way():
    results = parallel_map(time.sleep, [0, 3600, 3600], 2)
    next(results)
    results.close()
    assert multiprocessing.active_children() == []
