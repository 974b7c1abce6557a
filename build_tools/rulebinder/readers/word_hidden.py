"""Word's hidden text, which mammoth would show."""

import zipfile
from io import BytesIO
from xml.etree.ElementTree import Element

from lxml import etree

_PARTS = ("word/document.xml", "word/footnotes.xml", "word/endnotes.xml")
_STYLES = "word/styles.xml"
_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)


def without_hidden_text(archive: zipfile.ZipFile) -> bytes | None:
    """Return a copy of the file, or None if nothing in it is hidden."""
    parts = {x: archive.read(x) for x in (*_PARTS, _STYLES) if x in archive.namelist()}
    if not any(b"vanish" in content for content in parts.values()):
        return None
    styles = _hiding_styles(parts.pop(_STYLES, b"<none/>"))
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as copy:
        for name in archive.namelist():
            copy.writestr(
                name, _shown(parts[name], styles) if name in parts else archive.read(name)
            )
    return out.getvalue()


def _hiding_styles(xml: bytes) -> set[str]:
    styles = {_attribute(x, "styleId"): x for x in etree.fromstring(xml, _PARSER).iter("{*}style")}
    hiding = {name for name, style in styles.items() if _vanishes(style)}
    bases = {name: _attribute(style.find("{*}basedOn")) for name, style in styles.items()}
    while heirs := {name for name, base in bases.items() if base in hiding} - hiding:
        hiding |= heirs
    return hiding


def _shown(xml: bytes, styles: set[str]) -> bytes:
    root = etree.fromstring(xml, _PARSER)
    for paragraph in root.iter("{*}p"):
        is_hidden = _attribute(paragraph.find("{*}pPr/{*}pStyle")) in styles
        for run in list(paragraph.iter("{*}r")):
            if is_hidden or _vanishes(run) or _attribute(run.find("{*}rPr/{*}rStyle")) in styles:
                run.clear()
    return bytes(etree.tostring(root))


def _vanishes(element: Element) -> bool:
    mark = element.find("{*}rPr/{*}vanish")
    return mark is not None and _attribute(mark) not in ("0", "false", "off")


def _attribute(element: Element | None, name: str = "val") -> str:
    attributes = element.attrib.items() if element is not None else ()
    return next((value for key, value in attributes if key.endswith(f"}}{name}")), "")
