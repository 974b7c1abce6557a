"""Serving a site on loopback, and rebuilding it whenever a source is saved."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from rulebinder.errors import RulebinderError

LOOPBACK = "127.0.0.1"
SECONDS_BETWEEN_LOOKS = 0.2


class _Server(LiveReloadServer):
    def __init__(
        self, rebuild: Callable[[], None], port: int, site: Path, tell: Callable[[str], None]
    ) -> None:
        super().__init__(rebuild, LOOPBACK, port, str(site), polling_interval=SECONDS_BETWEEN_LOOKS)
        self._tell = tell

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        """Only now is the port bound and every path watched."""
        self._tell(f"Serving on http://{LOOPBACK}:{self.server_port}/ until Ctrl+C")
        super().serve_forever(poll_interval)


def serve_site(
    build: Callable[[Path], Iterable[Path]], port: int, tell: Callable[[str], None]
) -> None:
    """Run until interrupted. `build` writes the site to a folder and returns the paths it read."""
    with tempfile.TemporaryDirectory(prefix="rulebinder-") as folder:
        site = Path(folder, "site")

        def build_and_watch() -> None:
            for path in build(site):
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
