"""Closed classes of words that the rules of form need, in lower case.

They were compiled for this project, from its test sentences and the public-domain novels.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPEECH_VERBS = _words(
    """add admit agree announce answer argue ask assure babble bark beg begin bellow bite blurt
    breathe call chant cheer choke complain concede conclude confess continue correct counter croak
    cry curse declare demand drawl echo ejaculate enquire exclaim explain falter finish gasp greet
    grit groan growl grumble grunt guess hazard hiss holler howl implore inquire insist interject
    interpose interrupt joke lie manage moan mouth mumble murmur muse mutter observe offer order
    pant persist plead point press promise prompt protest pursue query question quip rasp reason
    reflect rejoin remark remind repeat reply respond resume retort return roar say scoff scold
    scream screech shout shriek sing snap snarl sob splutter sputter squeak squeal stammer stutter
    suggest tease tell text think try type urge venture volunteer wail want warn wheeze whimper
    whine whisper wonder write yell yelp"""
)
INQUIT_VERBS = _words("say ask reply answer whisper shout yell cry exclaim mutter murmur demand")
"""Speech verbs that tag a quotation whatever follows them."""
THINKING_VERBS = _words("think wonder tell telling remind ask order beg pray say promise warn")
TAG_ADVERBS = _words("almost half just then all but only")
"""What can stand between the subject and the verb of a tag, besides words in -ly."""
AFTER_A_TAG = _words("out back again him her them myself yourself as in with when to at")

SHORT_TITLES = _words("mr mrs ms mx dr st prof sgt capt lt col gen rev fr mt mme mlle no")
ABBREVIATIONS = _words("etc vs jr sr inc ltd co approx")
OPENERS = _words("the a he she it we they my then but and that this there so you when")
"""After a capital and a full stop these open a sentence, where another word would be a surname."""
NUMBERED = _words("war act part book chapter volume scene phase stage type class")
NUMBERS = ("two", "three", "four", "five", "six")

NARRATORS_DAYS = _words("yesterday today tonight tomorrow nowadays")
TIME_WORDS = NARRATORS_DAYS | _words("now ago last next this these here")
TELLINGS = _words("book story narrative tale memoir memoirs chapter page pages account history")
