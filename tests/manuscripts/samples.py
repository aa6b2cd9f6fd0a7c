"""Word files built from XML, and rewrites built from edits, with no model."""

import io
import zipfile

from docx.oxml.ns import nsdecls

from pov_assistant.reading.layout import lay_out
from pov_assistant.records import Choice, Narrator, Reading, Rewrite, Settings

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
_NAMESPACES = (
    f'{nsdecls("w", "r")} xmlns:v="urn:schemas-microsoft-com:vml" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)
EARLIER = 'w:author="Editor" w:date="2020-01-01T00:00:00Z"'


def r(text, format=""):
    format = format and f"<w:rPr>{format}</w:rPr>"
    return f'<w:r>{format}<w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*content, format=""):
    """A paragraph. Plain strings become runs."""
    runs = "".join(part if part.startswith("<") else r(part) for part in content)
    return f"<w:p>{format and f'<w:pPr>{format}</w:pPr>'}{runs}</w:p>"


def style(id, name, content="", type="paragraph"):
    return f'<w:style w:type="{type}" w:styleId="{id}"><w:name w:val="{name}"/>{content}</w:style>'


def table(*cells):
    row = "".join(f"<w:tc>{cell}</w:tc>" for cell in cells)
    return f"<w:tbl><w:tblPr/><w:tblGrid/><w:tr>{row}</w:tr></w:tbl>"


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>' for step in ("begin", "separate", "end")
    )
    return f"{begin}{instruction}{separate}{result}{end}"


def archive(files, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression, compresslevel=1) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def word_file(*body, **parts):
    """`parts` has the content of `styles`, `footnotes`, `endnotes`, `comments` or `header`."""
    types = "".join(
        f'<Override PartName="/word/{name}.xml" ContentType="{_TYPE}.{name}+xml"/>'
        for name in parts
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{_TYPE}.document.main+xml"/>'
        f"{types}</Types>",
        "_rels/.rels": _links({"officeDocument": "word/document.xml"}),
        "word/_rels/document.xml.rels": _links({name: f"{name}.xml" for name in parts}),
        "word/document.xml": _root("document", f"<w:body>{''.join(body)}<w:sectPr/></w:body>"),
    }
    for name, content in parts.items():
        files[f"word/{name}.xml"] = _root("hdr" if name == "header" else name, content)
    return archive(files)


def _root(tag, content):
    return f"<w:{tag} {_NAMESPACES}>{content}</w:{tag}>"


def _links(targets):
    links = "".join(
        f'<Relationship Id="{kind}" Type="{_OFFICE}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{links}</Relationships>'


def rewritten(manuscript, *changes, flags=(), person=1):
    """A change is a `Choice`, or (old, new) for the next place where `old` stands."""
    text, choices, at = manuscript.text, [], 0
    for change in changes:
        if not isinstance(change, Choice):
            start = text.index(change[0], at)
            change = Choice(start, start + len(change[0]), change[1])
        choices.append(change)
        at = change.end
    reading = Reading(
        text=text,
        layout=lay_out(text, manuscript.marks),
        sentences=(),
        mentions=(),
        cast=(),
        flags=tuple(flags),
        models=(),
    )
    settings = Settings(narrator=Narrator("Mara", "she"), person=person)
    return Rewrite(reading, settings, tuple(choices), ())


TEXT_BOX = (
    "<w:r><w:pict><v:shape><v:textbox><w:txbxContent>"
    f"{p('My map of the marsh')}</w:txbxContent></v:textbox></v:shape></w:pict></w:r>"
)
DROP_CAP = '<w:framePr w:dropCap="drop" w:lines="3"/>'
EVERYTHING = word_file(
    p("Chapter One", format='<w:pStyle w:val="Heading1"/>'),
    p(r("I", '<w:sz w:val="96"/>'), format=DROP_CAP),
    p(" kept ", r("my", "<w:b/>"), '<w:proofErr w:type="spellStart"/>', "self to myself."),
    p(),
    p(
        '<w:r><w:t>I rowed</w:t><w:footnoteReference w:id="2"/><w:tab/><w:t>out</w:t><w:br/>'
        "<w:t>by my</w:t><w:softHyphen/><w:t>self</w:t><w:noBreakHyphen/>"
        '<w:sym w:font="Wingdings" w:char="F096"/><w:lastRenderedPageBreak/></w:r>',
        TEXT_BOX,
    ),
    p(
        '<w:bookmarkStart w:id="1" w:name="boat"/><w:commentRangeStart w:id="3"/>',
        f'<w:hyperlink w:anchor="boat">{r("my boat")}</w:hyperlink>',
        '<w:commentRangeEnd w:id="3"/><w:r><w:commentReference w:id="3"/></w:r>',
        " and ",
        field("<w:r><w:instrText>REF boat</w:instrText></w:r>", r("my oars")),
        '<w:bookmarkEnd w:id="1"/>',
    ),
    p(
        f'<w:ins w:id="4" {EARLIER}>{r("Then I lost my ")}{r("way", "<w:i/>")}</w:ins>',
        f'<w:del w:id="5" {EARLIER}><w:r><w:delText> and my hat</w:delText></w:r></w:del>',
        r(" in my haste.", f'<w:b/><w:rPrChange w:id="6" {EARLIER}><w:rPr/></w:rPrChange>'),
        format='<w:jc w:val="center"/>',
    ),
    table(p("I paid") + p("twice"), p("I owed")),
    f"<w:sdt><w:sdtContent>{p('I slept.')}</w:sdtContent></w:sdt>",
    p(f"<w:smartTag w:element='place'>{r('I woke')}</w:smartTag>", " 🌙 late."),
    styles=style("Heading1", "heading 1"),
    footnotes=f'<w:footnote w:id="2">{p("I never learned to steer.")}</w:footnote>',
    comments=f'<w:comment w:id="3" {EARLIER}>{p("Which boat?")}</w:comment>',
    header=p("The Marsh"),
)
