"""How a fetch fails, inside this package. Callers get a `Miss`."""

from core.references.web import Problem


class FetchError(Exception):
    """One page cannot be had."""

    def __init__(self, problem: Problem, detail: str) -> None:
        super().__init__(detail)
        self.problem = problem
