"""`pov-assistant rewrite`: one manuscript in, one out."""

from __future__ import annotations

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING, cast, get_args

from pov_assistant.commands.chapters import heading, numbered, pick
from pov_assistant.commands.files import STANDARD, check_output, open_manuscript, write_output
from pov_assistant.commands.options import add_device, add_file, apply_device
from pov_assistant.commands.report import as_json, summary
from pov_assistant.commands.terminal import printable, progress_display, say
from pov_assistant.errors import InputError
from pov_assistant.records import Narrator, Passage, Rename, Settings
from pov_assistant.records.reading import Pronouns, Tense
from pov_assistant.records.settings import (
    DEFAULT_SELECTOR,
    SELECTORS,
    NameRate,
    PassageTense,
    Thoroughness,
    Thoughts,
)

if TYPE_CHECKING:
    from pov_assistant.manuscripts import Format, Manuscript

SUMMARY = "Retell a manuscript in another person or tense."
Assignment = tuple[str, Narrator | None]
"""Chapters as the writer named them, and their narrator, or None to leave them alone."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [--name NAME --pronouns PRONOUNS] [options]"
    parser.set_defaults(refuse=parser.error)
    add_file(parser)

    add = parser.add_argument_group("what to change").add_argument
    add(
        "--person",
        type=int,
        choices=(1, 2, 3),
        default=1,
        help='2 for a story told as "you", 3 for one told as "she" or "he"',
    )
    add(
        "--to-person",
        choices=("1", "2", "3", "same"),
        default="3",
        help="the person to retell it in (default: 3)",
    )
    add("--to-tense", choices=get_args(Tense), help="the tense to retell it in (default: its own)")
    add(
        "--rename",
        nargs="+",
        action="append",
        default=[],
        metavar=("OLD NEW", "PRONOUNS|NICKNAME=NEW"),
        help='rename a character: --rename "Helen Marsh" "Ellen Shaw" they Nell=Elly; repeatable',
    )

    needed = "Name and pronouns are needed for a change to or from the third person."
    add = parser.add_argument_group("the narrator", needed).add_argument
    add("--name", help='a name or a phrase: "Mara Quinn", "the stranger"')
    add("--pronouns", help="she, he or they")
    add("--alias", action="append", default=[], help="another name for the narrator; repeatable")
    add("--everyday-name", default="", metavar="NAME", help="the one that is mostly used")

    add = parser.add_argument_group(
        "chapters",
        "CHAPTERS is a list of numbers from `pov-assistant chapters FILE` or words of headings, "
        "such as 2,4,7-9,Epilogue. These options are repeatable.",
    ).add_argument
    add(
        "--narrator",
        nargs="+",
        action="append",
        default=[],
        metavar=("CHAPTERS NAME PRONOUNS", "ALIAS"),
        help="someone else tells these chapters",
    )
    add("--leave", action="append", default=[], metavar="CHAPTERS", help="leave these as they are")
    add(
        "--tense",
        nargs=2,
        action="append",
        default=[],
        metavar=("CHAPTERS", "TENSE"),
        help="the tense for these chapters: past, present or same",
    )

    add = parser.add_argument_group("set once for the book").add_argument
    add(
        "--kin",
        nargs=2,
        action="append",
        default=[],
        metavar=("WORD", "WORDS"),
        help='what a word for a relative becomes: --kin Mom "her mother"; repeatable',
    )
    add(
        "--thoughts",
        choices=get_args(Thoughts),
        default="keep",
        help="what becomes of unmarked thoughts (default: keep)",
    )
    add(
        "--bar-description",
        action="append",
        default=[],
        metavar="PHRASE",
        help='never put a phrase such as "the doctor" in place of a pronoun; repeatable',
    )

    add = parser.add_argument_group("the result").add_argument
    add("-o", "--output", default=STANDARD, metavar="OUT", help="write a .txt, .md or .docx file")
    add("--json", action="store_true", help="give the text, edits, candidates and flags as JSON")
    add("--clean", action="store_true", help="in Word, apply the changes instead of tracking them")
    add("--comments", action="store_true", help="in Word, add each flag as a comment")
    add(
        "--thoroughness",
        choices=get_args(Thoroughness),
        default="usual",
        help="how slight a doubt is still flagged (default: usual)",
    )

    add = parser.add_argument_group("choosing between name and pronoun").add_argument
    add(
        "--name-rate",
        choices=get_args(NameRate),
        default="usual",
        help="how often to use the name (default: usual)",
    )
    add(
        "--selector",
        choices=SELECTORS,
        default=DEFAULT_SELECTOR,
        help="what makes the choice (default: %(default)s); the last three are much slower",
    )
    add("--selector-model", metavar="FOLDER", help="a checkpoint for lstm, coref-bert or t5")
    add("--coref-model", metavar="MODEL", help="a fastcoref checkpoint, by name or folder")
    add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    from pov_assistant.manuscripts import export, open_flags

    to_person = None if arguments.to_person == "same" else int(arguments.to_person)
    settings = Settings(
        narrator=_own_narrator(arguments, to_person),
        person=arguments.person,
        to_person=to_person,
        to_tense=arguments.to_tense,
        renames=tuple(map(_rename, arguments.rename)),
        selector=arguments.selector,
        selector_model=arguments.selector_model,
        name_rate=arguments.name_rate,
        thoroughness=arguments.thoroughness,
        thoughts=arguments.thoughts,
        kin=tuple((_decoded(word), _decoded(words)) for word, words in arguments.kin),
        barred_descriptions=tuple(arguments.bar_description),
        coref_model=arguments.coref_model,
    )
    assignments = [*map(_assignment, arguments.narrator), *((c, None) for c in arguments.leave)]
    format = _output_format(arguments)
    manuscript = open_manuscript(arguments.file)
    check_output(arguments.output, arguments.file)
    if manuscript.losses:
        say(printable(manuscript.losses))
    if manuscript.format == "docx" and format != "docx" and not arguments.json:
        say("This is the main text only: to keep notes, pictures and formatting, use -o OUT.docx.")
    if assignments or arguments.tense:
        settings = replace(settings, passages=_passages(manuscript, assignments, arguments.tense))
    settings.check_change()
    apply_device(arguments)

    from pov_assistant import pipeline

    with progress_display() as progress:
        result = pipeline.run(manuscript.text, settings, marks=manuscript.marks, progress=progress)
    flags = open_flags(manuscript, result)
    if arguments.json:
        data = as_json(result, flags)
    else:
        tracked = not arguments.clean
        data = export(manuscript, result, format, tracked=tracked, comments=arguments.comments)
    write_output(arguments.output, data)

    for line in summary(result, flags, has_lines=manuscript.format != "docx"):
        say(line)
    if arguments.output != STANDARD:
        say(f"Saved as {arguments.output}.")


def _output_format(arguments: argparse.Namespace) -> Format:
    from pov_assistant.manuscripts import format_for

    format = format_for(arguments.output)
    if arguments.json and format == "docx":
        raise InputError("--json does not make a Word file: drop it, or name the output .json.")
    for option in ("clean", "comments"):
        if getattr(arguments, option) and format != "docx":
            raise InputError(f"--{option} is for a Word output: drop it, or add -o OUT.docx.")
    return format


def _own_narrator(arguments: argparse.Namespace, to_person: int | None) -> Narrator | None:
    is_needed = to_person not in (None, arguments.person) and 3 in (to_person, arguments.person)
    missing = [f"--{key}" for key in ("name", "pronouns") if getattr(arguments, key) is None]
    if len(missing) == 2 and not is_needed:
        return None
    if missing:
        alone = "the tense" if arguments.to_tense else "renaming" if arguments.rename else ""
        hint = alone and f" (or --to-person same, for {alone} alone)"
        arguments.refuse(f"the following arguments are required: {', '.join(missing)}{hint}")
    return _narrator(arguments.name, arguments.pronouns, arguments.alias, arguments.everyday_name)


def _narrator(name: str, pronouns: str, aliases: list[str], everyday: str = "") -> Narrator:
    others = tuple(map(_decoded, aliases))
    return Narrator(_decoded(name), cast(Pronouns, pronouns), others, _decoded(everyday))


def _decoded(name: str) -> str:
    # Python passes on the bytes of an argument that it cannot decode as lone surrogates.
    if any("\ud800" <= letter <= "\udfff" for letter in name):
        raise InputError("A name has letters that this terminal cannot pass on: set it to UTF-8.")
    return name


def _rename(given: list[str]) -> Rename:
    words = list(map(_decoded, given))
    pronouns = [word for word in words[2:] if "=" not in word]
    if len(words) < 2 or len(pronouns) > 1:
        raise InputError(
            "--rename needs the old name and the new, each in quotation marks if it has a space: "
            'write --rename "Helen Marsh" "Ellen Shaw".'
        )
    nicknames = tuple(word.partition("=")[::2] for word in words[2:] if "=" in word)
    return Rename(words[0], words[1], cast(Pronouns | None, next(iter(pronouns), None)), nicknames)


def _assignment(words: list[str]) -> Assignment:
    if len(words) < 3:
        raise InputError(
            '--narrator needs chapters, a name and pronouns: write --narrator 2,4 "Tom Reed" he.'
        )
    chapters, name, pronouns, *aliases = words
    return chapters, _narrator(name, pronouns, aliases)


def _passages(
    manuscript: Manuscript, assignments: list[Assignment], tenses: list[list[str]]
) -> tuple[Passage, ...]:
    from pov_assistant.reading.layout import lay_out

    chapters = numbered(lay_out(manuscript.text, manuscript.marks))
    narrators: dict[int, Narrator | None] = {}
    for wanted, narrator in assignments:
        for number in pick(chapters, wanted):
            if narrators.setdefault(number, narrator) != narrator:
                raise InputError(
                    f"Chapter {number}, {heading(chapters[number])}, is named twice: "
                    "keep it in one --narrator or --leave."
                )
    to_tenses: dict[int, PassageTense] = {}
    for wanted, tense in tenses:
        for number in pick(chapters, wanted):
            is_left = number in narrators and narrators[number] is None
            if to_tenses.setdefault(number, cast(PassageTense, tense)) != tense or is_left:
                raise InputError(
                    f"Chapter {number}, {heading(chapters[number])}, is named twice: "
                    "keep it in one --tense or --leave."
                )
    passages = []
    for number in sorted({*narrators, *to_tenses}):
        chapter = chapters[number]
        passage = Passage(chapter.start, chapter.end, narrators.get(number), to_tenses.get(number))
        # The numbers may not be the book's own, so show what each was taken to mean.
        say(f"{heading(chapter)}: {passage.told}")
        passages.append(passage)
    return tuple(passages)
