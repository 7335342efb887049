import threading
from contextlib import ExitStack, closing

import httpx2
import pytest

from citeguard_ci.server.access import load_access
from citeguard_ci.server.app import http_app
from citeguard_ci.server.listening import http_server, listen, url_of
from citeguard_ci.server.service import Service
from citeguard_ci.settings.loading import load_settings


@pytest.fixture
def serve():
    """Starts the real server on loopback, and gives a client of it."""
    with ExitStack() as stack:

        def start(capacity=None):
            service = stack.enter_context(closing(Service(load_settings({}), capacity=capacity)))
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = http_server(http_app(service, load_access("127.0.0.1")))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return stack.enter_context(httpx2.Client(base_url=url_of(listener), timeout=60))

        yield start
