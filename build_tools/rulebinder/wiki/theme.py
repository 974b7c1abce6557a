"""Setting up the `rulebinder` theme, which takes Material's frame and stylesheet and no more."""

from importlib.resources import files
from pathlib import Path

import jinja2
import mkdocs
from jinja2.bccache import Bucket
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.theme import Theme
from mkdocs.utils import get_theme_dir

from rulebinder.cache import Cache, digest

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


def prepare_theme(config: MkDocsConfig) -> str:
    """Return Material's folder, which is kept from MkDocs until `add_material`.

    MkDocs would scan its 14,000 icons, and ship its source maps and search engine.
    """
    if config.theme.name != THEME:
        config.theme = Theme(THEME, custom_dir=config.theme.custom_dir)
    material = get_theme_dir("material")
    unwanted = {Path(material), Path(mkdocs.__file__).absolute().with_name("templates")}
    config.theme.dirs = [folder for folder in config.theme.dirs if Path(folder) not in unwanted]
    config.theme.dirs.append(str(files("rulebinder.site_src")))
    config.use_directory_urls = False  # a file:// address must name a file
    # MkDocs' sitemap knows no entries and holds the date. A 404 page needs absolute addresses.
    config.theme.static_templates -= {"sitemap.xml", *([] if config.site_url else ["404.html"])}
    return material


def is_ours(config: MkDocsConfig) -> bool:
    """Whether no `custom_dir`, plugin or hook has added a folder of templates."""
    ours = {Path(get_theme_dir(THEME)), Path(str(files("rulebinder.site_src")))}
    return ours.issuperset(map(Path, config.theme.dirs))


def material_stylesheets(material: str, config: MkDocsConfig) -> list[File]:
    sheets = sorted(Path(material).glob("assets/stylesheets/main.*.css"))
    names = [sheet.relative_to(material).as_posix() for sheet in sheets]
    return [File(name, material, config.site_dir, use_directory_urls=False) for name in names]


def add_material(material: str, templates: jinja2.Environment, config: MkDocsConfig) -> None:
    templates.loader = jinja2.FileSystemLoader([*config.theme.dirs, material])
