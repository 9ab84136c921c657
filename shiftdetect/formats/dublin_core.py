"""The title and authors in an EPUB's package or a DOCX's properties."""

from shiftdetect.formats.layout import Layout
from shiftdetect.formats.markup.tree import Element


def read_title_and_author(root: Element, layout: Layout) -> None:
    """Creators with another role, such as illustrators, are left out."""
    metadata = root.child("metadata") or root
    roles: dict[str, list[str]] = {}
    for meta in metadata.find_all("meta"):
        if meta.attributes.get("property") == "role":
            roles.setdefault(meta.attributes.get("refines", "").removeprefix("#"), []).append(
                meta.text().strip()
            )
    authors = [
        creator.text().strip()
        for creator in metadata.find_all("creator")
        if "aut" in roles.get(creator.attributes.get("id", ""), [creator.attributes.get("opf:role", "aut")])
    ]
    layout.title = next((title.text().strip() for title in metadata.find_all("title")), "")
    layout.author = ", ".join(filter(None, authors))
