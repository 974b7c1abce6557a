"""The `rulebinder` theme takes Material's frame and stylesheet, and no more."""

from functools import cache
from importlib.resources import files
from pathlib import Path

import jinja2
import mkdocs
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.theme import Theme

from rulebinder.support.cache import Cache, digest

THEME = "rulebinder"


class CompiledTemplates(jinja2.BytecodeCache):
    """Jinja checks each against its source. Our cache adds the checksum that its own lacks."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self._cache.load("templates", self._key(bucket)):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._cache.save("templates", self._key(bucket), bucket.bytecode_to_string())

    def _key(self, bucket: Bucket) -> str:
        return digest(bucket.key, bool(bucket.environment.autoescape))


class _Loader(jinja2.ChoiceLoader):
    def list_templates(self) -> list[str]:
        """MkDocs would scan Material's 14,000 icons, and ship its source maps and search engine."""
        return self.loaders[0].list_templates()


class _Theme(Theme):
    """Material's templates can be loaded, but its folder is not among those that are copied."""

    def get_env(self) -> jinja2.Environment:
        templates = super().get_env()
        templates.optimized = False  # A frame is rendered too seldom to repay that.
        material = jinja2.FileSystemLoader(material_folder())
        covered = jinja2.PrefixLoader({"material": material})  # Our base.html extends Material's.
        templates.loader = _Loader([jinja2.FileSystemLoader(self.dirs), material, covered])
        return templates


@cache
def material_folder() -> Path:
    return Path(str(files("material.templates")))


def prepare_theme(config: MkDocsConfig) -> None:
    """Put our theme in the place of the one that is named, and keep that one's settings."""
    named = config.theme
    given = {**named, "name": THEME, "locale": str(named.locale)}
    config.theme = _Theme(
        custom_dir=named.custom_dir, static_templates=named.static_templates, **given
    )
    unwanted = {material_folder(), Path(mkdocs.__file__).absolute().with_name("templates")}
    config.theme.dirs = [folder for folder in config.theme.dirs if Path(folder) not in unwanted]
    config.theme.dirs.append(str(files("rulebinder.site_src")))
    config.use_directory_urls = False  # A file:// address must name a file.
    # MkDocs' sitemap knows no entries and holds the date. A 404 page needs absolute addresses.
    config.theme.static_templates -= {"sitemap.xml", *([] if config.site_url else ["404.html"])}


def is_ours(config: MkDocsConfig) -> bool:
    """Tell whether no `custom_dir`, plugin or hook has added a folder of templates."""
    ours = {Path(str(files(f"rulebinder.{name}"))) for name in ("overrides", "site_src")}
    return ours.issuperset(map(Path, config.theme.dirs))


def material_stylesheets(config: MkDocsConfig) -> list[File]:
    material = material_folder()
    sheets = sorted(material.glob("assets/stylesheets/main.*.css"))
    names = [sheet.relative_to(material).as_posix() for sheet in sheets]
    return [File(name, str(material), config.site_dir, use_directory_urls=False) for name in names]
