"""Serving a site on loopback, and rebuilding it whenever a source is saved."""

import tempfile
from collections.abc import Callable, Iterable
from http import HTTPStatus
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

from mkdocs.livereload import LiveReloadServer

from rulebinder.errors import RulebinderError
from rulebinder.model import World
from rulebinder.wiki.live_briefing import ENDPOINT, MAX_REQUEST_BYTES, LiveBriefing

LOOPBACK = "127.0.0.1"
SECONDS_BETWEEN_LOOKS = 0.2


class _Server(LiveReloadServer):
    def __init__(
        self, rebuild: Callable[[], None], port: int, site: Path, tell: Callable[[str], None]
    ) -> None:
        super().__init__(rebuild, LOOPBACK, port, str(site), polling_interval=SECONDS_BETWEEN_LOOKS)
        self._tell = tell
        self.briefing: LiveBriefing | None = None

    def serve_request(
        self, environ: WSGIEnvironment, start_response: StartResponse
    ) -> Iterable[bytes]:
        """Another site could otherwise read the secrets, by pointing its own name at loopback."""
        host = environ.get("HTTP_HOST", "")
        is_own = host.rsplit(":", 1)[0] in (LOOPBACK, "localhost")
        if not is_own or environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            status, body = HTTPStatus.FORBIDDEN, b"{}"
        elif not self.briefing or environ["PATH_INFO"] != ENDPOINT:
            return super().serve_request(environ, start_response)
        elif (size := environ.get("CONTENT_LENGTH", "")).isdecimal() and int(
            size
        ) <= MAX_REQUEST_BYTES:
            status, body = self.briefing.answer(environ["wsgi.input"].read(int(size)))
        else:
            status, body = HTTPStatus.BAD_REQUEST, b"{}"
        start_response(f"{status.value} {status.phrase}", [("Content-Type", "application/json")])
        return [body]

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        """Only now is the port bound and every path watched."""
        self._tell(f"Serving on http://{LOOPBACK}:{self.server_port}/ until Ctrl+C")
        super().serve_forever(poll_interval)


def serve_site(
    build: Callable[[Path], tuple[World, list[Path]]], port: int, tell: Callable[[str], None]
) -> None:
    """Run until interrupted. `build` writes a site, and returns its world and the paths read."""
    with tempfile.TemporaryDirectory(prefix="rulebinder-") as folder:
        site = Path(folder, "site")

        def build_and_watch() -> None:
            world, read = build(site)
            server.briefing = LiveBriefing(world) if world.audience == "gm" else None
            for path in read:
                if path.exists():
                    server.watch(str(path))

        def rebuild() -> None:
            try:
                build_and_watch()
            except RulebinderError as error:
                tell(f"Error: {error}\nStill serving the last good site.")

        server = _Server(rebuild, port, site, tell)
        try:
            build_and_watch()
            server.serve()  # type: ignore[no-untyped-call]
        except KeyboardInterrupt:
            tell("Stopped.")
        except OSError as error:
            problem = f"cannot serve on port {port}: {error.strerror}; choose another with --port"
            raise RulebinderError(problem) from error
        finally:
            server.shutdown()
