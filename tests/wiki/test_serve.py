import re
import socket
import subprocess
import sys
import threading
from http.client import HTTPConnection

import pytest


@pytest.fixture
def server(book, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("served")))
    command = [sys.executable, "-c", "from rulebinder.cli import main; main()"]
    arguments = ["serve", book, "--port", "0"]
    with subprocess.Popen([*command, *arguments], stderr=subprocess.PIPE, text=True) as process:
        patience = threading.Timer(60, process.kill)  # so that a missed line fails, not hangs
        patience.start()
        yield process
        patience.cancel()
        process.terminate()


def wait_for(server, pattern):
    return next(found for line in server.stderr if (found := re.search(pattern, line)))


def get(port, path):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path)
    with connection.getresponse() as response:
        return response.read()


def test_a_broken_save_is_survived_and_a_good_one_is_served(server, book):
    port = int(wait_for(server, r"Serving on http://127\.0\.0\.1:(\d+)/")[1])
    (book / "more.md").write_bytes(b"\0\1\2" * 99)
    wait_for(server, r"more\.md")
    assert b"must crawl" in get(port, "/book/prone.html")
    (book / "more.md").write_text("# Fog\n\nYou see little.\n")
    wait_for(server, "Built")
    assert b"You see little" in get(port, "/book/fog.html")


def test_a_busy_port_is_a_message(cli, book):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", book, "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "--port" in result.stderr
