"""Files that declare a language and hold no text to mark, such as a package's metadata."""

from shiftdetect.formats.editing.base import Change, Editor, declares
from shiftdetect.formats.markup.edits import Edit, content_start, end_of, is_self_closed, set_attributes
from shiftdetect.formats.markup.tree import Tree
from shiftdetect.languages import same_language, tag_from

_DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"


def declare_on_root(tree: Tree, lang: str) -> tuple[list[Change], list[Edit]]:
    root, old = tree.root, tree.root.attributes.get("xml:lang")
    if declares(old, lang):
        return [], []
    return [Change(f"<{root.name}>", old or None, root.start)], set_attributes(
        tree.source, root, {"xml:lang": lang}
    )


class MetadataEditor(Editor):
    """Writes dc:language, which an EPUB must have and a DOCX may."""

    def __init__(self, tree: Tree, is_required: bool) -> None:
        super().__init__(tree)
        self._is_required = is_required

    def declare(self, lang: str) -> list[Change]:
        tree, source = self.tree, self.tree.source
        elements = list(tree.root.find_all("language"))
        if elements and declares(elements[0].text(), lang):
            return []
        if not elements:
            metadata = tree.root.child("metadata")
            if not (self._is_required and metadata and metadata.children):
                return []
            added = f'<dc:language xmlns:dc="{_DUBLIN_CORE}">{lang}</dc:language>'
            self.collected.append(Edit(metadata.close, metadata.close, True, added))
            return [Change("dc:language", None, metadata.start)]
        first, old = elements[0], elements[0].text().strip()
        if not old and not self._is_required:
            return []
        if is_self_closed(source, first):
            end = end_of(source, first)
            self.collected.append(Edit(end - 2, end, True, f">{lang}</{tree.prefix(first)}language>"))
        else:
            self.collected.append(Edit(content_start(source, first), first.close, True, lang))
        # The first is the main one. The book keeps the other, if it lists both.
        later = next((x for x in elements[1:] if same_language(tag_from(x.text()), lang)), None)
        if later and (other := tag_from(old)) and not same_language(other, lang):
            self.collected.append(Edit(content_start(source, later), later.close, True, other))
        changes = [Change("dc:language", old or None, first.start)]
        if same_language(tag_from(tree.root.attributes.get("xml:lang")), tag_from(old)):
            more, edits = declare_on_root(tree, lang)
            changes += more
            self.collected += edits
        return changes
