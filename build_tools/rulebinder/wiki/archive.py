"""A site as one zip file to hand round."""

import zipfile
from io import BytesIO
from pathlib import Path

from rulebinder.errors import source_error
from rulebinder.files import replace_file
from rulebinder.model import Audience
from rulebinder.wiki.output import our_files

COMMENT = b"A Rulebinder site. Unpack it and open index.html."


def _is_ours(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return archive.comment == COMMENT
    except (OSError, zipfile.BadZipFile):
        return False


def write_archive(site: Path, audience: Audience) -> Path:
    """Pack only what the build wrote, with no dates, so that equal sites give equal bytes."""
    edition = "-gm" if audience == "gm" else ""  # so that nobody hands it to the players
    file, packed = site.resolve().with_name(f"{site.resolve().name}{edition}.zip"), BytesIO()
    if file.exists() and not _is_ours(file):
        raise source_error(file, None, "is in the way, and Rulebinder did not write it; move it")
    try:
        with zipfile.ZipFile(packed, "w") as archive:
            archive.comment = COMMENT
            for name in sorted(our_files(site)):
                member = zipfile.ZipInfo(f"{file.stem}/{name}")
                member.external_attr = 0o100644 << 16
                archive.writestr(member, (site / name).read_bytes(), zipfile.ZIP_DEFLATED)
        replace_file(file, packed.getvalue())
    except OSError as error:
        raise source_error(file, None, f"cannot be written: {error.strerror}") from error
    return file
