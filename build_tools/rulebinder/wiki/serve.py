"""Serving a site on loopback, and rebuilding it whenever a source is saved."""

import tempfile
from collections.abc import Callable, Iterable
from http import HTTPStatus
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

import jinja2
from mkdocs.livereload import LiveReloadServer

from rulebinder.errors import RulebinderError
from rulebinder.model import World
from rulebinder.wiki.generated import Generated
from rulebinder.wiki.live_briefing import ENDPOINT, MAX_REQUEST_BYTES, LiveBriefing

LOOPBACK = "127.0.0.1"
SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_TO_SETTLE = 0.03
"""An editor may save a file in several steps."""


Build = Callable[[Path, Callable[[Generated], None]], tuple[World, list[Path]]]
"""Builds in a folder and hands over the rest. Returns the world and the paths read."""


class _Server(LiveReloadServer):
    def __init__(
        self, rebuild: Callable[[], None], port: int, site: Path, tell: Callable[[str], None]
    ) -> None:
        super().__init__(rebuild, LOOPBACK, port, str(site), polling_interval=SECONDS_BETWEEN_LOOKS)
        self._tell, self.build_delay = tell, SECONDS_TO_SETTLE
        self.generated: Generated | None = None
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
            return self._file(environ, start_response)
        elif (size := environ.get("CONTENT_LENGTH", "")).isdecimal() and int(
            size
        ) <= MAX_REQUEST_BYTES:
            status, body = self.briefing.answer(environ["wsgi.input"].read(int(size)))
        else:
            status, body = HTTPStatus.BAD_REQUEST, b"{}"
        start_response(f"{status.value} {status.phrase}", [("Content-Type", "application/json")])
        return [body]

    def _file(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Make one of our files, or else let MkDocs serve what it wrote."""
        name = environ["PATH_INFO"].removeprefix("/")
        name += "index.html" * name.endswith("/")
        with self._epoch_cond:  # as MkDocs does, wait for a rebuild to finish
            self._epoch_cond.wait_for(lambda: self._visible_epoch == self._wanted_epoch)
            epoch, generated = self._visible_epoch, self.generated
        try:
            content = generated.get(name) if generated else None
        except (RulebinderError, jinja2.TemplateError) as error:
            self._tell(f"Error: {error}")
            start_response("500 Internal Server Error", [("Content-Type", "text/plain")])
            return [str(error).encode()]
        if content is None:
            return super().serve_request(environ, start_response)
        if name.endswith(".html"):
            content = self._inject_js_into_html(content, epoch)  # type: ignore[no-untyped-call]
        start_response("200 OK", [("Content-Type", self._guess_type(name))])  # type: ignore[no-untyped-call]
        return [content]

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        """Only now is the port bound and every path watched."""
        self._tell(f"Serving on http://{LOOPBACK}:{self.server_port}/ until Ctrl+C")
        super().serve_forever(poll_interval)


def serve_site(build: Build, port: int, tell: Callable[[str], None]) -> None:
    """Run until interrupted."""
    with tempfile.TemporaryDirectory(prefix="rulebinder-") as folder:
        site = Path(folder, "site")

        def build_and_watch() -> None:
            handed: list[Generated] = []
            world, read = build(site, handed.append)
            [server.generated] = handed
            server.briefing = LiveBriefing(world) if world.audience == "gm" else None
            for path in read:
                if path.exists():
                    server.watch(str(path))

        def rebuild() -> None:
            try:
                build_and_watch()
            except Exception as error:  # or MkDocs would hold every request until the next save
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
