"""What a Word document's styles say about a run: italics, code, language, and the level of a heading."""

import re
from dataclasses import dataclass, field

from shiftdetect.formats.docx.languages import Languages, languages_of
from shiftdetect.formats.markup.tree import Element, Tree

_CODE_STYLE = re.compile(
    r"\bcode\b|sourcecode|verbatim|preformatted|source ?text|macro|html (?:keyb|typew|sample)"
)
_NOTE_STYLE = re.compile(r"(?:foot|end)note ?(?:reference|anchor)|page ?number|line ?number")
_HEADING_STYLE = re.compile(r"heading ?([1-9])")
_BODY_LEVEL = 9
_LONGEST_CHAIN = 32


@dataclass(frozen=True, slots=True, eq=False)
class Properties:
    """None is "not said"."""

    italic: bool | None = None
    silent: bool | None = None
    code: bool = False
    level: int | None = None
    languages: Languages = field(default_factory=dict)
    # Arabic, Hebrew and the like have italics of their own. w:rtl and w:cs put all of a run among them.
    complex_italic: bool | None = None
    is_complex: bool | None = None

    def under(self, other: "Properties") -> "Properties":
        if other is UNSAID or self is UNSAID:
            return self if other is UNSAID else other
        return Properties(
            self.italic if other.italic is None else other.italic,
            self.silent if other.silent is None else other.silent,
            self.code or other.code,
            self.level if other.level is None else other.level,
            self.languages | other.languages,
            self.complex_italic if other.complex_italic is None else other.complex_italic,
            self.is_complex if other.is_complex is None else other.is_complex,
        )


UNSAID = Properties()


def value_of(parent: Element | None, name: str, prefix: str) -> str | None:
    """The w:val of a child: "" if it has none, and None if there is no such child."""
    child = parent.child(name) if parent else None
    return None if child is None else child.attributes.get(prefix + "val", "")


def own_properties(run: Element | None, paragraph: Element | None, prefix: str) -> Properties:
    """What a <w:rPr> and a <w:pPr> say themselves."""
    switches = [_is_on(value_of(run, name, prefix)) for name in ("i", "vanish", "iCs", "rtl", "cs")]
    italic, silent, complex_italic, right_to_left, complex_script = switches
    level = value_of(paragraph, "outlineLvl", prefix)
    languages = languages_of(run, prefix)
    if all(switch is None for switch in switches) and level is None and not languages:
        return UNSAID
    return Properties(
        italic,
        silent,
        level=int(level) + 1 if level and re.fullmatch("[0-9]", level) else None,
        languages=languages,
        complex_italic=complex_italic,
        is_complex=right_to_left if complex_script is None else complex_script or right_to_left or False,
    )


def _is_on(value: str | None) -> bool | None:
    return None if value is None else value not in ("0", "false", "off")


class Styles:
    def __init__(self, tree: Tree | None) -> None:
        self._prefix = prefix = tree.prefix(tree.root) if tree else ""
        styles = tree.root.elements("style") if tree else []
        self._by_id = {style.attributes.get(prefix + "styleId"): style for style in styles}
        self._resolved: dict[str | None, Properties] = {None: UNSAID}
        defaults = next(tree.root.find_all("rPrDefault"), None) if tree else None
        self.normal = next((style for style in styles if _is_normal(style, prefix)), None)
        # The languages of text that says nothing itself.
        self.default_languages = languages_of(defaults.child("rPr") if defaults else None, prefix)
        self.default_languages |= languages_of(self.normal.child("rPr") if self.normal else None, prefix)

    def named(self, name: str | None) -> Properties:
        if name not in self._resolved:
            found, style = UNSAID, self._by_id.get(name)
            if style is None:
                found = _by_name(name or "")
            for _ in range(_LONGEST_CHAIN):  # a chain may be a loop
                if style is None or style is self.normal:
                    break
                own = own_properties(style.child("rPr"), style.child("pPr"), self._prefix)
                found = _by_name(value_of(style, "name", self._prefix) or "").under(own).under(found)
                style = self._by_id.get(value_of(style, "basedOn", self._prefix) or "")
            self._resolved[name] = found
        return self._resolved[name]


def is_heading(properties: Properties) -> bool:
    return properties.level is not None and properties.level <= _BODY_LEVEL


def _is_normal(style: Element, prefix: str) -> bool:
    get = style.attributes.get
    return get(prefix + "type") == "paragraph" and get(prefix + "default") in ("1", "true", "on")


def _by_name(name: str) -> Properties:
    """Word stores the names of its built-in styles in English, in every edition."""
    name = name.lower()
    heading = _HEADING_STYLE.fullmatch(name)
    return Properties(
        silent=True if _NOTE_STYLE.fullmatch(name) else None,
        code=bool(_CODE_STYLE.search(name)),
        level=int(heading[1]) if heading else None,
    )
