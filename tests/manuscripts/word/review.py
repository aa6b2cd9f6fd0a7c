"""Accept or reject tracked changes as Word would, sharing no code with what wrote them."""

from docx.oxml.ns import qn
from lxml import etree

from tests.manuscripts.samples import archive, unzipped

OURS = "POV Assistant"
_W = {"w": qn("w:p")[1:].partition("}")[0]}
_MAIN = "word/document.xml"


def find(data, path, part=_MAIN):
    return etree.fromstring(unzipped(data)[part]).xpath(path, namespaces=_W)


def reviewed(data, *, accept):
    files = unzipped(data)
    root = etree.fromstring(files[_MAIN])
    undone, kept = ("del", "ins") if accept else ("ins", "del")
    for change in root.xpath(f"//w:{undone}[@w:author='{OURS}']", namespaces=_W):
        holder = change.getparent()
        holder.remove(change)
        if holder.tag == qn("w:rPr"):
            _join_to_next(holder.getparent().getparent())
    for change in root.xpath(f"//w:{kept}[@w:author='{OURS}']", namespaces=_W):
        for text in change.xpath("w:r//w:delText", namespaces=_W):
            text.tag = qn("w:t")
        for run in list(change):
            change.addprevious(run)
        change.getparent().remove(change)
    return archive(files | {_MAIN: etree.tostring(root)})


def _join_to_next(paragraph):
    following = next(paragraph.itersiblings(qn("w:p")))
    at = len(following.findall(qn("w:pPr")))
    following[at:at] = [child for child in paragraph if child.tag != qn("w:pPr")]
    paragraph.getparent().remove(paragraph)


def contents(data):
    """Every character with its format, and every element, however the runs happen to be cut."""
    return list(_flattened(etree.fromstring(unzipped(data)[_MAIN]), ()))


def _flattened(element, around):
    name = etree.QName(element).localname
    if name == "r" or (name in ("ins", "moveTo") and len(element)):
        format = element.find(qn("w:rPr"))
        around += (_described(element), *map(_described, [] if format is None else format.iter()))
        for child in element:
            if child is not format:
                yield from _flattened(child, around)
    elif name == "t":
        text = element.text or ""
        yield from ((c, around) for c in (text if element.get(qn("xml:space")) else text.strip()))
    elif name not in ("pPr", "rPr") or any(e.tag != qn("w:rPr") for e in element.iterdescendants()):
        yield _described(element), element.text, around
        for child in element:
            yield from _flattened(child, around)
        yield "end", name


def _described(element):
    # A tracked change that is cut in two needs a second id.
    ignored = qn("w:id") if qn("w:author") in element.attrib else None
    return element.tag, tuple(sorted(i for i in element.attrib.items() if i[0] != ignored))
