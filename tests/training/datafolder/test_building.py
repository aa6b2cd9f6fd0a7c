import gzip
import json
import subprocess

import pytest

from training.corpora import read_split
from training.datafolder.__main__ import PARTS, PINS, main
from training.datafolder.files import checksum
from training.ner.corpora import read_sentences

PAGE = """<?xml version="1.0" encoding="utf-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops">
<body epub:type="{}">{}</body></html>"""
EBOOK = {
    "src/epub/content.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
    + "".join(f'<item id="{n}.xhtml" href="text/{n}.xhtml"/>' for n in ("two", "one", "title"))
    + "</manifest><spine>"
    + "".join(f'<itemref idref="{n}.xhtml"/>' for n in ("title", "one", "two"))
    + "</spine></package>",
    "src/epub/text/title.xhtml": PAGE.format("frontmatter", "<h1>The Marsh</h1>"),
    "src/epub/text/one.xhtml": PAGE.format(
        "bodymatter",
        '<section><h2>I</h2><blockquote epub:type="epigraph"><p>Mud.</p></blockquote>'
        '<p>Ada <i>ran</i><a epub:type="noteref">1</a>\u2060—far.</p><hr/>'
        "<p><span>Reeds,</span>\n<br/>\n<span>and rain.</span></p></section>",
    ),
    "src/epub/text/two.xhtml": PAGE.format("bodymatter", "<p>I write to you.</p>"),
}
EBOOK_TEXT = "I\n\nAda ran—far.\n\n* * *\n\nReeds, and rain.\n"
LITBANK = {
    "original/1_marsh.txt": 'Terms\r\n\r\nCHAPTER I\r\n\r\nAda, a _nurse_,\r\nran. "Go," she said.'
    "\r\n\r\nEnd of the file",
    "coref/tsv/1_marsh_brat.txt": 'CHAPTER I Ada , a _ nurse _ , ran .\n" Go , " she said .\n',
    "coref/tsv/1_marsh_brat.ann": "MENTION\tT1\t0\t2\t0\t2\tAda\tPER\tPROP\n"
    "MENTION\tT2\t0\t4\t0\t6\ta _ nurse\tPER\tNOM\nMENTION\tT3\t1\t4\t1\t4\tshe\tPER\tPRON\n"
    "COREF\tT1\tAda-0\nCOREF\tT3\tAda-0\nAPPOS\tT2\tT1\n",
    "quotations/tsv/1_marsh_brat.ann": 'QUOTE\tQ1\t1\t0\t1\t3\t" Go , "\nATTRIB\tQ1\tAda-0\n',
}
CONLLU = """# newpar
1-2\tAda's\t_\t_\t_\t_\t_\t_\t_\t_
1\tAda\tAda\tPROPN\tNNP\t_\t3\tnmod\t_\tEntity=(2-animal-new-n-cf2-3-sgl(1-person-new-n-cf1-1-ana
2\t's\t's\tPART\tPOS\t_\t1\tcase\t_\tEntity=1)
3\tdog\tdog\tNOUN\tNN\t_\t0\troot\t_\tEntity=2)|SpaceAfter=No
4\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_

# newpar
1\tShe\tshe\tPRON\tPRP\t_\t0\troot\t_\tEntity=(1-person-giv:act-n-cf1-1-ana)
"""
COLUMNS = {
    "train.txt": "Ada\tB-person\nLee\tI-person\nran\tO\n\nStir\tO\n",
    "recipes/one.tsv": "Stir\tO\n",
}


def commit(folder, files):
    """Commits the files, and then a later version that the pins must not read."""

    def git(*arguments):
        command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments]
        return subprocess.check_output(command, cwd=folder, text=True).strip()

    folder.mkdir(parents=True)
    git("init", "-q")
    for version in (files, dict.fromkeys(files, "later")):
        for name, text in version.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        git("add", ".")
        git("commit", "-qm", "Version")
    return {"source": f"maker/{folder.name}", "commit": git("rev-parse", "HEAD~")}, git


@pytest.fixture(scope="module")
def homes(tmp_path_factory):
    homes = tmp_path_factory.mktemp("homes")
    ebook, _ = commit(homes / "maker/ebook", EBOOK)
    litbank, _ = commit(homes / "maker/litbank", LITBANK)
    gum, git = commit(homes / "maker/gum", {"dep/GUM_news_dog.conllu": CONLLU} | COLUMNS)
    blob = git("rev-parse", "HEAD~:dep/GUM_news_dog.conllu")
    old = {"original": "original/1_marsh.txt", "headings": 1, "opens": "Ada,", "closes": "said."}
    pins = {
        "books": [
            ebook | {"slug": "new", "file": "third/new.txt.gz", "dropped": ["two"]},
            litbank | old | {"slug": "old", "file": "third/old.txt.gz"},
        ],
        "litbank": litbank | {"splits": {"dev": ["1_marsh"]}},
        "gum": gum | {"splits": {"dev": ["GUM_news_dog"]}},
        "treebanks": [{"file": "dev.conllu.gz", "source": gum["source"], "blob": blob}],
        "gum-entities": gum | {"files": {"gum/train": "train.txt"}, "without": ["recipes"]},
        "checksums": {
            "books/third/new.txt.gz": checksum("", EBOOK_TEXT),
            "treebanks/dev.conllu.gz": checksum("", "another version"),
        },
    }
    (homes / "pins.json").write_text(json.dumps(pins))
    return homes


@pytest.fixture
def build(homes, tmp_path):
    places = [str(tmp_path), "--pins", str(homes / "pins.json"), "--host", homes.as_uri()]
    return lambda part, *more: main([*places, "--only", part, *more])


def unzipped(path):
    return gzip.decompress(path.read_bytes()).decode()


def test_books_are_the_story_alone_at_the_pinned_commit(build, tmp_path, capsys):
    assert build("books") == 0
    assert unzipped(tmp_path / "books/third/new.txt.gz") == EBOOK_TEXT
    old = unzipped(tmp_path / "books/third/old.txt.gz")
    assert old == 'CHAPTER I\n\nAda, a nurse, ran. "Go," she said.\n'
    assert "new.txt.gz: the same as ours" in capsys.readouterr().out


def test_litbank_keeps_the_novels_spacing_and_needs_no_clone_beside_a_copy(build, homes, tmp_path):
    assert build("litbank", "--copy", f"maker/litbank={homes / 'maker/litbank'}") == 0
    [document] = read_split(tmp_path / "coref/litbank", "dev")
    assert document.text == 'CHAPTER I\n\nAda, a _nurse_, ran. "Go," she said.'
    found = [(document.text[m.start : m.end], m.entity, m.of) for m in document.mentions]
    assert found == [("Ada", 0, None), ("a _nurse", 1, 0), ("she", 0, None)]
    assert [document.text[q.start : q.end] for q in document.quotes] == ['"Go,"']
    assert not (tmp_path / "clones").exists()


def test_gum_has_nested_mentions_and_paragraphs(build, tmp_path):
    assert build("gum") == 0
    [document] = read_split(tmp_path / "coref/gum", "dev")
    assert document.text == "Ada's dog.\n\nShe"
    assert [(document.text[m.start : m.end], m.entity, m.form) for m in document.mentions] == [
        ("Ada's dog", 2, "NOM"),
        ("Ada's", 1, "PROP"),
        ("She", 1, "PRON"),
    ]


def test_a_file_that_differs_is_written_and_reported(build, tmp_path, capsys):
    assert build("treebanks") == 1
    assert unzipped(tmp_path / "treebanks/dev.conllu.gz") == CONLLU
    assert "dev.conllu.gz: DIFFERS" in capsys.readouterr().out


def test_sentences_under_another_licence_are_left_out(build, tmp_path):
    assert build("gum-entities") == 0
    [sentence] = read_sentences(tmp_path / "ner/gum/train.jsonl.gz")
    assert sentence.spans == ((0, 2, "person"),)


def test_few_nerd_is_never_trained_on_its_test_sentences(build, tmp_path):
    for name in ("inter", "intra", "supervised"):
        (folder := tmp_path / "download" / name).mkdir(parents=True)
        (folder / "test.txt").write_text("Ada\tperson\nran\tO\n")
        for split in ("train", "dev"):
            (folder / f"{split}.txt").write_text("ADA\tperson\nran\tO\n.\tO\n\nOslo\tplace\n")
    assert build("fewnerd", "--copy", f"fewnerd={tmp_path / 'download'}") == 0
    kept = read_sentences(tmp_path / "ner/fewnerd/extra/train_all66.jsonl.gz")
    assert [sentence.words for sentence in kept] == [("Oslo",)]


def test_multiconer_is_asked_for_and_then_read(build, tmp_path, capsys):
    assert build("multiconer2") == 1
    assert "give --copy multiconer2=FOLDER" in capsys.readouterr().out
    for split in ("train", "dev"):
        (tmp_path / f"en_{split}.conll").write_text("# id 7\tdomain=en\noslo _ _ B-Place\n")
    assert build("multiconer2", "--copy", f"multiconer2={tmp_path}") == 0
    [sentence] = read_sentences(tmp_path / "ner/multiconer2/dev.jsonl.gz")
    assert (sentence.words, sentence.spans) == (("oslo",), ((0, 1, "Place"),))


def test_a_copy_without_the_pinned_commit_is_refused(build, homes, capsys):
    assert build("gum", "--copy", f"maker/gum={homes / 'maker/ebook'}") == 1
    assert "give a Git clone with its whole history" in capsys.readouterr().out


def test_every_part_in_a_repository_is_pinned():
    pins = json.loads(PINS.read_text(encoding="utf-8"))
    assert set(PARTS) - set(pins) == {"fewnerd", "multiconer2"}
    assert all(f"books/{book['file']}" in pins["checksums"] for book in pins["books"])
