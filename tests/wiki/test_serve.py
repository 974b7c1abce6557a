import socket
from http.client import HTTPConnection


def get(port, path, **headers):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.read()


def test_a_broken_save_is_survived_and_a_good_one_is_served(serve, book):
    port, wait_for = serve(book)
    (book / "more.md").write_bytes(b"\0\1\2" * 99)
    wait_for(r"more\.md")
    assert b"must crawl" in get(port, "/book/prone.html")
    (book / "more.md").write_text("# Fog\n\nYou see little.\n")
    wait_for("Built")
    assert b"You see little" in get(port, "/book/fog.html")


def test_a_busy_port_is_a_message(cli, book):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", book, "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "--port" in result.stderr


def test_only_this_computers_own_pages_are_answered(serve, book):
    port, _ = serve(book, "--audience", "gm")
    assert b"must crawl" in get(port, "/book/prone.html", Host=f"localhost:{port}")
    assert get(port, "/book/prone.html", Host=f"other.invalid:{port}") == b"{}"
    assert get(port, "/book/prone.html", Origin="http://other.invalid") == b"{}"


def test_every_file_of_a_build_is_served(cli, serve, book, site, snapshot):
    cli("build", book)
    port, _ = serve(book)
    for name, content in snapshot(site).items():
        if name.endswith(".html"):
            assert b"livereload" in get(port, f"/{name}"), name
        elif not name.startswith((".", "service-worker", "assets/downloads/")):
            assert get(port, f"/{name}") == content, name
    assert b"Shield Wall" in get(port, "/book/")
    assert get(port, "/book/hidden-postern.html") == b"404 Not Found"
