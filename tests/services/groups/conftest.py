import pytest

from tests.support.groups import Person


@pytest.fixture
def aino(db):
    return Person()


@pytest.fixture
def link(aino):
    """Of the group that Aino has founded."""
    return aino.found(name="Siskot", nickname="Aino")


@pytest.fixture
def eeva(link):
    return Person().join(link, "Eeva")
