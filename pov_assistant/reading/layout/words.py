"""The words and small patterns by which the parts of a manuscript are known."""

import re

from pov_assistant.reading.layout.markup.escapes import as_shown


def _any_of(words: str) -> str:
    """A pattern for any of the words, in which `_` stands for a space."""
    longest_first = sorted(words.replace("_", r"\s").split(), key=len, reverse=True)
    return "(?:" + "|".join(longest_first) + ")"


FIRST_PERSON = re.compile(r"\b(?:I|i(?![.)])|(?i:me|my|mine|myself|we|us|our|ours|ourselves))\b")
SECOND_PERSON = re.compile(r"\b(?:you|your|yours|yourself)\b", re.I)
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")

DASHES = "—–―-"
OPENING_MARKS = "\"“„‟'‘‚«‹「『"
CLOSING_MARKS = "\"”“'’‘»«›」』)]"

# Words that a title leaves in lower case, and on which no title or sentence ends.
SMALL_WORDS = frozenset(
    """a an and as at but by de del der des du for from in into la le nor of off on onto or over
    than the to up upon van versus via von vs with without""".split()
)
ABBREVIATIONS = frozenset("mr mrs ms mx dr st prof capt col gen lt sgt rev mme mlle vs".split())

# Written with an apostrophe in front: 'em, 'til, rock 'n' roll.
ELISIONS = frozenset(
    """em n til tis twas twere twill twould tain't tan't tisn't twasn't twon't twouldn't twarn't
    cos coz cuz bout neath gainst tween twixt nother nuff nough scuse spose spect sup kay mongst
    e er im ere ave ow ouse ome ead alf appen appy ello ullo un uns ee d s t ll m cept pon
    peared lowed""".split()
)
ELISIONS_OR_WORDS = frozenset(
    "till cause round fore is ad art specially deed most way long stead pears course".split()
)
# Written with an apostrophe behind, like every word in -s or -in: "o' mine", "an' me".
CLIPPED = frozenset("o an ol th t wi ha d y n i fo mo yo jus de ma da po sho lil tho em".split())

NUMBER_WORD = _any_of(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    hundred zero"""
)
ORDINAL = _any_of(
    """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
    thirtieth last final"""
)
DIVISION = _any_of(r"chapter chap\.? ch\.? part book volume vol\.? act episode section stave scene")
NAMED_SECTION = _any_of(
    """prologue prolog epilogue epilog interlude intermission prelude preface foreword
    introduction conclusion coda bonus_chapter bonus_scene bonus_epilogue extended_epilogue"""
)
# In these the author speaks, and not the narrator.
AUTHOR_SECTION = _any_of(
    """acknowledge?ments? about_the_author author['’]?s?['’]?_notes? dedication copyright
    (?:a_)?note_from_the_author contents table_of_contents epigraph content_warnings?
    trigger_warnings?"""
)
# In these it is more often the author than the narrator.
PREFACE = _any_of(
    """preface foreword afterword introduction historical_notes? (?:a_)?note_to_(?:the_)?readers?
    (?:a_)?(?:letter|word|message)_from_the_author (?:a_)?note_on_the_text"""
)
MONTH = _any_of(
    """january february march april may june july august september october november december
    jan feb mar apr jun jul aug sept? oct nov dec"""
)
WEEKDAY = _any_of("monday tuesday wednesday thursday friday saturday sunday")

SAYING = _any_of(
    """said says? ask(?:ed|s)? answer(?:ed|s)? repl(?:y|ied|ies) cr(?:y|ied|ies) shout(?:ed|s)?
    whisper(?:ed|s)? mutter(?:ed|s)? murmur(?:ed|s)? add(?:ed|s)? call(?:ed|s)? yell(?:ed|s)?
    told tells? snap(?:ped|s)? insist(?:ed|s)? admit(?:ted|s)? agree[ds]? beg(?:ged|s)? began
    continue[ds]? explain(?:ed|s)? exclaim(?:ed|s)? demand(?:ed|s)? repeat(?:ed|s)? lie[ds]
    scream(?:ed|s)? sigh(?:ed|s)? laugh(?:ed|s)? mumble[ds]? growl(?:ed|s)? hiss(?:ed|es)?
    warn(?:ed|s)? remark(?:ed|s)? observe[ds] suggest(?:ed|s)? protest(?:ed|s)? offer(?:ed|s)
    plead(?:ed|s)? [ei]nquire[ds]? roar(?:ed|s)? announce[ds]? declare[ds] went_on goes_on
    blurt(?:ed|s)? stammer(?:ed|s)? croak(?:ed|s)? grumble[ds]? retort(?:ed|s)? snarl(?:ed|s)?"""
)
# Verbs and nouns that bring in someone's own words: "I type *give me a minute*".
CITING = _any_of(
    """think(?:s|ing)? thought typ(?:e|es|ed|ing) text(?:s|ed|ing)? writ(?:e|es|ten|ing) wrote
    read(?:s|ing)? sa(?:y|ys|id|ying) mouth(?:s|ed|ing)? sen(?:d|ds|t|ding) repl(?:y|ies|ied)
    whisper(?:s|ed|ing)? scream(?:s|ed|ing)? shout(?:s|ed|ing)? sign(?:s|ed|ing) scrawl(?:s|ed)?
    scribble[ds]? s[iau]ng(?:s|ing)? chant(?:s|ed|ing)? pray(?:s|ed|ing)? words? phrase message
    google[ds]? search(?:ed)? mean(?:s|t|ing) marked label(?:l?ed) spell(?:s|ed|ing)?
    add(?:s|ed)? repeat(?:s|ed|ing)? ask(?:s|ed|ing)? wonder(?:s|ed|ing)? mutter(?:s|ed|ing)?"""
)
PHONE = re.compile(
    r"\b(?:phone|mobile|screen|text(?:s|ed|ing)?|messages?|chat|buzz\w*|ping\w*|typ(?:e|es|ed))\b",
    re.I,
)
KIN = frozenset("me you mom mum mam dad mama papa him her them unknown q a".split())
# A narrator's asides look like messages: "Translation: I was broke."
NOT_SPEAKERS = frozenset(
    """translation note problem solution answer question result verdict conclusion fact reason
    pro pros con cons plus minus bonus update correction spoiler warning reminder confession
    example exhibit step rule lesson plan option goal mission status summary moral truth lie
    first second third fourth fifth last next then now later finally also and but or so because
    one two three four five six seven eight nine ten today tonight tomorrow yesterday morning
    afternoon evening night breakfast lunch dinner upside downside advantage disadvantage item
    meaning read see listen look remember still yes no okay ok well anyway again worse better
    however instead besides honestly seriously sidebar aside disclaimer diagnosis theory tip
    hypothesis evidence observation strike score total date time location weather mood secondly
    firstly thirdly lastly namely thus hence here there this that it i we imagine consider
    chapter part book prologue epilogue day week number priority objective newsflash pov""".split()
)
CLOSING = _any_of(
    r"""yours (?:very_|most_|ever_)?(?:sincerely|faithfully|truly|affectionately|respectfully)
    (?:all_my_|all_our_|with_|much_|lots_of_|with_all_my_|with_much_|best_|my_)?love
    (?:with_)?(?:best_|kind_|kindest_|warm_|warmest_)?(?:regards|wishes) best all_the_best
    cheers thanks thank_you many_thanks warmly fondly cordially always forever ever as_ever
    x[xo]* hugs kisses take_care talk_soon signed your_(?:\w+\s){0,3}\w+ believe_me i_remain
    in_haste miss_you good-?bye farewell"""
)
WRITING = _any_of(
    """letters? notes? e-?mails? pages? paper envelope card postcard pen pencil diary journal
    notebook entry entries handwriting signature laptop screen ink unsigned"""
)
DIARY = re.compile(r"\b(?:diary|diaries|journals?|notebook|logbook|entry|entries)\b", re.I)


def ends_sentence(text: str) -> bool:
    """Whether the text ends as a sentence or a paragraph can."""
    tail = as_shown(text[-40:]).rstrip().rstrip(CLOSING_MARKS + "*_ ")
    if tail.endswith("."):
        words = tail[:-1].split()
        return not words or words[-1].lstrip(OPENING_MARKS).lower() not in ABBREVIATIONS
    return tail.endswith(("!", "?", "…", ":", "—", "–", "--", "。"))


def is_title_case(text: str) -> bool:
    """Whether every word that matters has a capital: "The Old Man and the Sea", "MARA"."""
    words = WORD.findall(text)
    return (
        any(word[0].isupper() for word in words)
        and not words[0][0].islower()
        and all(not word[0].islower() or word in SMALL_WORDS for word in words)
    )
