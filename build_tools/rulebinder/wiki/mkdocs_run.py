"""This module runs MkDocs for our own commands, with or without a `mkdocs.yml`."""

import io
import logging
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import jinja2
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from rulebinder.model import World
from rulebinder.support.config.settings import Settings
from rulebinder.support.errors import RulebinderError, one_line
from rulebinder.support.files import read_text
from rulebinder.support.staging import describe_os_error
from rulebinder.wiki.plugin import Job, RulebinderPlugin
from rulebinder.wiki.theme import THEME


def run_mkdocs(job: Job, out: Path | None) -> MkDocsConfig:
    with _plain_messages(), tempfile.TemporaryDirectory(prefix="rulebinder-") as no_pages:
        config = _load_config(job.settings, job.world, out, no_pages)
        plugin = next(p for p in config.plugins.values() if isinstance(p, RulebinderPlugin))
        plugin.given = job
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
    return config


def _load_config(settings: Settings, world: World, out: Path | None, no_pages: str) -> MkDocsConfig:
    options: dict[str, Any] = {"site_name": world.title, "site_dir": out and str(out.absolute())}
    if not settings.files:
        options["site_dir"] = options["site_dir"] or str(Path("site").absolute())
        defaults = io.StringIO(f"theme: {THEME}\nplugins: [rulebinder]")
        return load_config(defaults, docs_dir=no_pages, **options)
    file = settings.files[0].absolute()
    if not settings.docs_dir and not (file.parent / "docs").is_dir():
        options["docs_dir"] = no_pages
    text = io.StringIO(read_text(file))
    text.name = str(file)  # MkDocs looks for INHERIT beside it.
    return load_config(text, config_file_path=str(file), **options)


class _Messages(logging.Handler):
    """This shows MkDocs' warnings, and saves its errors for the message that ends the run."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.errors: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = one_line(record.getMessage())
        if record.levelno >= logging.ERROR:
            self.errors.append(message)
        else:
            print(f"warning: {message}", file=sys.stderr)


@contextmanager
def _plain_messages() -> Iterator[None]:
    messages = _Messages()
    logging.getLogger("mkdocs").addHandler(messages)
    try:
        yield
    except jinja2.TemplateNotFound as error:
        raise RulebinderError(f"the theme has no template or icon {error.name!r}") from error
    except OSError as error:
        raise RulebinderError(describe_os_error(error)) from error
    except (MkDocsException, UnicodeError, jinja2.TemplateError) as error:
        problem = one_line(" ".join(str(error).split()))
        raise RulebinderError("\n".join(messages.errors) or problem) from error
    finally:
        logging.getLogger("mkdocs").removeHandler(messages)
