"""XML, read without entities, DTDs or the network."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any

from lxml import etree

from ssi.errors import InputError
from ssi.formats.builder import Source


def elements(source: Source, *tags: str) -> Iterator[Any]:
    """Each element with one of the tags, once it is complete. It is freed after its turn."""
    if b"<!ENTITY" in source.data or "<!ENTITY" in source.text:
        raise InputError(f"{source.path}: XML that declares entities is not read")
    content = BytesIO(source.text.lstrip().encode())
    # libxml2's own limits hold: 256 levels of nesting, and 10 MB in one text.
    events = etree.iterparse(
        content, tag=tags, encoding="utf-8", resolve_entities=False, load_dtd=False, no_network=True
    )
    try:
        for _, element in events:
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{source.line(error.lineno)}: not well-formed XML: {error.msg}"
        ) from error
