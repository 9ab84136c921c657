"""Writes w:lang into Word's runs, and cuts a run in two where the language changes inside it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from shiftdetect.formats.document import Mark, Span
from shiftdetect.formats.docx.languages import COMPLEX, Languages, languages_of, split_by_slot
from shiftdetect.formats.docx.reader import StylesPart, TextPart
from shiftdetect.formats.docx.walker import WordRun
from shiftdetect.formats.editing.base import Change, Editor, Repair, Surroundings, declares
from shiftdetect.formats.editing.inline import WORD_CHARACTER
from shiftdetect.formats.editing.metadata import MetadataEditor
from shiftdetect.formats.markup.edits import (
    Edit,
    Locator,
    apply,
    content_start,
    end_of,
    is_self_closed,
    set_attributes,
)
from shiftdetect.formats.markup.tree import Element, Text, Tree
from shiftdetect.formats.source import MarkupFile
from shiftdetect.languages import tag_from
from shiftdetect.languages.validity import is_valid

# The schema fixes the order of a run's properties, and Word refuses a file that breaks it.
_AFTER_LANG = frozenset({"eastAsianLayout", "specVanish", "oMath", "rPrChange"})
_CHANGE_ID = re.compile(r"""(<(?:\w+:)?rPrChange\b[^>]*?\s(?:\w+:)?id\s*=\s*["'])[^"']*""")


def editor_for(file: MarkupFile, around: Surroundings) -> Editor:
    if isinstance(file, TextPart):
        return DocxEditor(file, around)
    if isinstance(file, StylesPart):
        return StylesEditor(file.tree, file.normal, file.slot)
    return MetadataEditor(file.tree, is_required=False)


class DocxEditor(Editor):
    def __init__(self, part: TextPart, around: Surroundings) -> None:
        super().__init__(part.tree)
        tree, runs = part.tree, part.runs
        self._runs, self._slot, self._has_styles, self._free_ids = (
            runs,
            part.slot,
            part.has_styles,
            part.free_ids,
        )
        self._text, self._prefix = around.text, tree.prefix(tree.root)
        self._starts = [run.leaves[0].lo for run in runs]
        self._ends = [run.leaves[-1].hi for run in runs]
        self._cuts: dict[WordRun, list[tuple[int, int, Languages]]] = {}
        self._corrected: dict[WordRun, Languages] = {}
        self._kept: Sequence[Mark] = around.marks

    def declare(self, lang: str) -> list[Change]:
        """The styles hold the default. This corrects runs that repeat a wrong one, or can inherit none."""
        changes: dict[str | None, Change] = {}
        for run, start, end in zip(self._runs, self._starts, self._ends, strict=True):
            old = run.languages.get(self._slot)
            if (old is None and self._has_styles) or declares(old, lang):
                continue
            following = bisect_right(self._kept, start, key=lambda mark: mark[1])
            is_marked = following < len(self._kept) and self._kept[following][0] < end
            if not is_marked and self._is_word_run(run) and self._has_letters_for_slot(run, start, end):
                self._corrected[run] = {self._slot: lang}
                changes.setdefault(old, Change("w:lang", old, run.element.start))
        return list(changes.values())

    def repair(self) -> list[Repair]:
        repairs = []
        for run, start, end in zip(self._runs, self._starts, self._ends, strict=True):
            for slot, old in run.languages.items():
                if is_valid(old) or slot in self._corrected.get(run, ()) or not self._is_word_run(run):
                    continue
                if (new := tag_from(old)) and new != old:
                    self._corrected.setdefault(run, {})[slot] = new
                    repairs.append(Repair(old, new, run.paragraph, self._text[start:end]))
        return repairs

    def mark(self, start: int, end: int, lang: str) -> list[Span]:
        languages = {slot: lang for _, slot in split_by_slot(self._text[start:end])}
        covered = []
        for index in range(bisect_right(self._ends, start), bisect_left(self._starts, end)):
            run = self._runs[index]
            if self._is_word_run(run) and not run.holds_runs:
                # A space at a run's end is not worth a run of its own.
                lo, hi = self._starts[index], self._ends[index]
                lo = start if lo < start and self._has_words(lo, start) else lo
                hi = end if end < hi and self._has_words(end, hi) else hi
                if self._has_words(max(lo, start), min(hi, end)) or start <= lo < hi <= end:
                    self._cuts.setdefault(run, []).append(
                        (lo, hi, languages | ({COMPLEX: lang} if run.is_complex else {}))
                    )
                    covered.append((max(lo, start), min(hi, end)))
        return covered

    def line_of(self, offset: int) -> int:
        """Word writes a document on one line, so this is the number of the paragraph."""
        index = min(bisect_right(self._ends, offset), len(self._runs) - 1)
        return self._runs[index].paragraph if self._runs else 1

    def edits(self, marks: Sequence[Mark]) -> list[Edit]:
        edits = [self._rewritten(run) for run in self._cuts]
        for run in self._corrected.keys() - self._cuts.keys():
            edits += set_languages(self.tree, run.element, self._corrected[run])
        return edits

    def _has_letters_for_slot(self, run: WordRun, start: int, end: int) -> bool:
        stretches = (
            [(self._text[start:end], COMPLEX)] if run.is_complex else split_by_slot(self._text[start:end])
        )
        return any(slot == self._slot and any(map(str.isalpha, text)) for text, slot in stretches)

    def _has_words(self, start: int, end: int) -> bool:
        return WORD_CHARACTER.search(self._text, start, end) is not None

    def _is_word_run(self, run: WordRun) -> bool:
        """Formulas and drawings have runs too, with other properties."""
        return self.tree.prefix(run.element) == self._prefix

    def _rewritten(self, run: WordRun) -> Edit:
        source, element, pieces = self.tree.source, run.element, list[str]()
        properties = element.child("rPr")
        head_end = end_of(source, properties) if properties else content_start(source, element)
        end = end_of(source, element)
        heads: dict[str, str] = {}
        for languages, group in groupby(self._contents(run, properties), lambda content: content[0]):
            languages = self._corrected.get(run, {}) | languages
            if (key := repr(languages)) not in heads:
                edits = set_languages(self.tree, element, languages) if languages else []
                heads[key] = apply(source, edits, element.start, head_end)
            # Each tracked change must have an id of its own.
            pieces.append(_CHANGE_ID.sub(self._with_free_id, heads[key]) if pieces else heads[key])
            pieces += [markup for _, markup in group]
            pieces.append(source[element.close : end].decode())
        return Edit(element.start, end, True, "".join(pieces))

    def _with_free_id(self, found: re.Match[str]) -> str:
        return f"{found[1]}{next(self._free_ids)}"

    def _contents(self, run: WordRun, properties: Element | None) -> Iterator[tuple[Languages, str]]:
        """Each piece of the run's content, with the languages to give it."""
        source, cuts, prefix = (
            self.tree.source,
            sorted(self._cuts[run], key=lambda cut: cut[0]),
            self._prefix,
        )
        languages: Languages = cuts[0][2] if cuts[0][0] <= run.leaves[0].lo else {}
        for child in run.element.elements():
            leaves = [x for x in child.children if isinstance(x, Text) and x.hi] if child.name == "t" else []
            pieces = [piece for leaf in leaves for piece in self._pieces(leaf, cuts)]
            if len(pieces) > 1:
                for languages, text in pieces:
                    yield languages, f'<{prefix}t xml:space="preserve">{text}</{prefix}t>'
            elif child is not properties:
                languages = pieces[0][0] if pieces else languages
                yield languages, source[child.start : end_of(source, child)].decode()

    def _pieces(self, leaf: Text, cuts: list[tuple[int, int, Languages]]) -> Iterator[tuple[Languages, str]]:
        locator, position = Locator(self.tree, leaf, self._text), leaf.start
        edges: list[tuple[int, Languages]] = []
        first = bisect_right(cuts, leaf.lo, key=lambda cut: cut[1])
        for lo, hi, languages in cuts[first : bisect_left(cuts, leaf.hi, key=lambda cut: cut[0])]:
            edges.append((locator.before(lo) if lo > leaf.lo else leaf.start, {}))
            edges.append((locator.after(hi) if hi < leaf.hi else leaf.end, languages))
        for end, languages in [*edges, (leaf.end, {})]:
            if end > position:
                raw = self.tree.source[position:end].decode()
                yield languages, f"<![CDATA[{raw}]]>" if leaf.is_cdata else raw
                position = end


class StylesEditor(Editor):
    """Writes the language that runs inherit."""

    def __init__(self, tree: Tree, normal: Element | None, slot: str) -> None:
        super().__init__(tree)
        self._normal, self._slot = normal, slot

    def declare(self, lang: str) -> list[Change]:
        tree, prefix, new = self.tree, self.tree.prefix(self.tree.root), {self._slot: lang}
        defaults = tree.root.child("docDefaults")
        run_defaults = defaults.child("rPrDefault") if defaults else None
        stated = [
            (holder, old)
            for holder in (run_defaults, self._normal)
            if holder and (old := languages_of(holder.child("rPr"), prefix).get(self._slot))
        ]
        if stated and declares(stated[-1][1], lang):
            return []
        for holder, _ in stated or ([(run_defaults, "")] if run_defaults else []):
            self.collected += set_languages(tree, holder, new)
        if not stated and not run_defaults:
            markup = _nested(prefix, ["docDefaults", "rPrDefault", "rPr"][bool(defaults) :], new)
            self.collected.append(_insert_first(tree, defaults or tree.root, markup))
        holder, old = stated[-1] if stated else (tree.root, None)
        return [Change("w:lang", old, holder.start)]


def set_languages(tree: Tree, holder: Element, languages: Languages) -> list[Edit]:
    """Set them in the <w:rPr> of a run, a style or the defaults."""
    prefix, properties = tree.prefix(tree.root), holder.child("rPr")
    if properties is None:
        return [_insert_first(tree, holder, _nested(prefix, ["rPr"], languages))]
    if old := properties.child("lang"):
        return set_attributes(tree.source, old, {prefix + slot: tag for slot, tag in languages.items()})
    markup = _nested(prefix, [], languages)
    if not properties.children:
        return [_insert_first(tree, properties, markup)]
    later = (x.start for x in properties.elements() if x.name in _AFTER_LANG or tree.prefix(x) != prefix)
    position = next(later, properties.close)
    return [Edit(position, position, True, markup)]


def _nested(prefix: str, names: list[str], languages: Languages) -> str:
    attributes = "".join(f' {prefix}{slot}="{tag}"' for slot, tag in languages.items())
    markup = f"<{prefix}lang{attributes}/>"
    for name in reversed(names):
        markup = f"<{prefix}{name}>{markup}</{prefix}{name}>"
    return markup


def _insert_first(tree: Tree, parent: Element, markup: str) -> Edit:
    position = content_start(tree.source, parent)
    if is_self_closed(tree.source, parent):
        return Edit(position - len("/>"), position, True, f">{markup}</{tree.prefix(parent)}{parent.name}>")
    return Edit(position, position, True, markup)
