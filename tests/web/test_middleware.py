import pytest
from django.conf import settings
from django.utils.module_loading import import_string


@pytest.mark.parametrize("path", settings.MIDDLEWARE)
def test_no_middleware_makes_its_thread_wait_for_the_event_loop(path):
    """A synchronous one would, and for ever if the server stopped during its request."""
    assert import_string(path).async_capable
