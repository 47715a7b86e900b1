import pytest

from tests.support.api_client import Api


@pytest.fixture
def api(serve):
    """A client of a server that is alone and offline."""
    return Api(serve())
