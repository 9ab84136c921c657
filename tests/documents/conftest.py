"""Builds small books and Word files, and reads marks back with parsers other than the project's."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from shiftdetect import Detector
from shiftdetect.documents import annotate_document, read_document, tag_document
from shiftdetect.formats.loading import load
from shiftdetect.formats.opening import read_source

ENGLISH = (
    "The morning was cold, and we walked along the river until the old bridge came into view. "
    "Nobody spoke for a long while, because there was nothing left that could usefully be said. "
    "When the rain began we turned back towards the house and hoped that the fire was still burning."
)
FRENCH = (
    "Le matin était froid, et nous avons marché le long de la rivière jusqu'au vieux pont. "
    "Personne ne parlait, parce qu'il n'y avait plus rien à dire depuis longtemps. "
    "Quand la pluie a commencé, nous sommes rentrés à la maison en espérant que le feu brûlait encore."
)
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONSHIP = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


class Kit:
    english, french = ENGLISH, FRENCH

    def __init__(self, folder):
        self.folder, self.detector = folder, Detector()

    def save(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name, content, **options):
        return read_document(self.save(name, content), **options)

    def annotate(self, name, content, **options):
        detector = Detector(**options) if options else self.detector
        return annotate_document(detector, self.read(name, content))

    def foreign(self, name, content, **options):
        """The foreign runs, without the punctuation around them."""
        found = self.annotate(name, content, **options)
        return [(text.strip(" \n.,!?“”"), lang) for text, lang in found.pieces() if lang != found.lang]

    def tag(self, name, content, detector=None, **options):
        """The tagged file and the report, having made sure that tagging it again changes nothing."""
        once, twice, detector = io.BytesIO(), io.BytesIO(), detector or self.detector
        report = tag_document(self.save(name, content), once, detector, **options)
        again = tag_document(self.save(f"again-{name}", once.getvalue()), twice, detector, **options)
        assert twice.getvalue() == once.getvalue()
        assert again.is_complete
        files = (load(self.folder / each, None, None) for each in (name, f"again-{name}"))
        assert len({read_source(file, whole=True).document.text for file in files}) == 1
        return once.getvalue(), report

    @staticmethod
    def zip(members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
        return buffer.getvalue()

    @staticmethod
    def unzip(data):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    @staticmethod
    def page(body, lang=None, version=3):
        doctype = {
            3: "html",
            2: 'html PUBLIC "-//W3C//DTD XHTML 1.1//EN" "http://www.w3.org/TR/xhtml11/DTD/xhtml11.dtd"',
        }
        attributes = f' lang="{lang}" xml:lang="{lang}"' if lang else ""
        attributes += ' xmlns:epub="http://www.idpf.org/2007/ops"' if version == 3 else ""
        return (
            f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE {doctype[version]}>\n'
            f'<html xmlns="http://www.w3.org/1999/xhtml"{attributes}>\n'
            f"<head><title>A page</title></head>\n<body>\n{body}\n</body>\n</html>\n"
        )

    def book(self, bodies, *, version=3, lang="en", page_lang=None, titles=None):
        """An EPUB's members. The files' names, and their order in the archive, are against the spine's."""
        names = [f"text/café-{len(bodies) - number}.xhtml" for number in range(len(bodies))]
        links = [name.replace("é", "%C3%A9") for name in names]
        entries = list(
            enumerate(zip(links, titles or [f"Part {n + 1}" for n in range(len(names))], strict=True))
        )
        items = "".join(
            f'<item id="c{n}" href="{x}" media-type="application/xhtml+xml"/>' for n, x in enumerate(links)
        )
        if version == 3:
            items += '<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>'
            listed = "\n".join(f'<li><a href="{link}">{title}</a></li>' for _, (link, title) in entries)
            contents = {
                "OPS/nav.xhtml": self.page(f'<nav epub:type="toc"><ol>{listed}</ol></nav>', page_lang)
            }
        else:
            items += '<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>'
            points = "\n".join(
                f'<navPoint id="p{n}" playOrder="{n + 1}"><navLabel><text>{title}</text></navLabel>'
                f'<content src="{link}"/></navPoint>'
                for n, (link, title) in entries
            )
            contents = {
                "OPS/toc.ncx": '<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/" version="2005-1"><head>'
                '<meta name="dtb:uid" content="walk"/></head><docTitle><text>A Walk</text></docTitle>'
                f"<navMap>{points}</navMap></ncx>"
            }
        modified = '<meta property="dcterms:modified">2020-01-01T00:00:00Z</meta>' if version == 3 else ""
        spine = "".join(f'<itemref idref="c{number}"/>' for number in range(len(names)))
        toc = ' toc="ncx"' if version == 2 else ""
        pages = {
            f"OPS/{x}": self.page(body, page_lang, version) for x, body in zip(names, bodies, strict=True)
        }
        return {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container version="1.0" '
            'xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles><rootfile '
            'full-path="OPS/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>',
            "OPS/book.opf": f'<package xmlns="http://www.idpf.org/2007/opf" version="{version}.0" '
            'unique-identifier="id"><metadata xmlns:dc="http://purl.org/dc/elements/1.1/">'
            '<dc:identifier id="id">walk</dc:identifier><dc:title>A Walk</dc:title>'
            f"<dc:language>{lang}</dc:language>{modified}</metadata>"
            f"<manifest>{items}</manifest><spine{toc}>{spine}</spine></package>",
            **contents,
            **dict(sorted(pages.items())),
        }

    @staticmethod
    def run(text, properties=""):
        properties = f"<w:rPr>{properties}</w:rPr>" if properties else ""
        return f'<w:r>{properties}<w:t xml:space="preserve">{escape(text)}</w:t></w:r>'

    @staticmethod
    def word(paragraphs, *, lang="en-US", styles="", footnotes=None):
        """A DOCX's members."""
        body = "".join(f"<w:p>{paragraph}</w:p>" for paragraph in paragraphs)
        default = f'<w:rPr><w:lang w:val="{lang}" w:eastAsia="en-US" w:bidi="ar-SA"/></w:rPr>' if lang else ""
        parts = {
            "styles": f"<w:docDefaults><w:rPrDefault>{default}</w:rPrDefault></w:docDefaults>{styles}",
            **(
                {"footnotes": f'<w:footnote w:id="1"><w:p>{footnotes}</w:p></w:footnote>'}
                if footnotes
                else {}
            ),
        }
        kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
        overrides = "".join(
            f'<Override PartName="/word/{x}.xml" ContentType="{kind}.{x}+xml"/>' for x in parts
        )

        def relationships(targets):
            listed = "".join(
                f'<Relationship Id="{x}" Type="{RELATIONSHIP}/{x}" Target="{to}"/>' for x, to in targets
            )
            return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'

        return {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
            '<Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Override PartName="/word/document.xml" '
            f'ContentType="{kind}.document.main+xml"/>{overrides}</Types>',
            "_rels/.rels": relationships([("officeDocument", "word/document.xml")]),
            "word/_rels/document.xml.rels": relationships((name, f"{name}.xml") for name in parts),
            "word/document.xml": f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>',
            **{f"word/{x}.xml": f'<w:{x} xmlns:w="{WORD}">{inner}</w:{x}>' for x, inner in parts.items()},
        }


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    return Kit(tmp_path_factory.mktemp("documents"))
