"""Word lists for reading narration. All are lower case."""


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

ADVERBS = _words(
    """again ago all almost alone already also altogether always anyhow anyway both damn either
    even ever first forever forthwith further half hence here hereby however indeed instead just
    kinda last later least likewise maybe meanwhile more moreover most much myself never
    nevertheless next nonetheless not now often once perhaps quite rather seldom so sometimes
    somehow somewhat soon sorta still straight sure then thereby therefore thereupon thus too twice
    very well yet yourself afterward afterwards fucking bloody freaking n't"""
)
"""What can stand between a subject and its verb, besides words in -ly."""

ADVERB_PHRASES = tuple(
    tuple(phrase.replace("-", " - ").split())
    for phrase in (
        "kind of, sort of, no longer, no more, no sooner, no doubt, at last, at once, at least, "
        "at first, at length, at times, for one, of course, in fact, in turn, by no means, "
        "pretty much, more or less, all but, just about, damn near, one day, as good as, "
        "sure as hell, sure as shit, honest to god, for sure, more than, low-key, straight-up, "
        "flat-out, full-on, in no way, by now, by then, for once, as usual, on the other hand"
    ).split(", ")
)

BEFORE_LONE_I = _words("than as is was be been and or nor not but like n't even only")
"""After these, "I" needs no verb: "taller than I"."""

AUXILIARIES = _words("am are was were do did have had")
SUBJECT_PRONOUNS = _words("i you he she it we they there that this who")
QUESTION_WORDS = _words("what who whom whose which where when why how")
OATHS = _words("hell heck fuck devil earth world")
LINKS = _words('and but or nor yet then so , ; — ) ... "')
"""What can stand before a verb that shares an earlier subject."""

URGING = _words(
    """insist demand suggest recommend request propose require urge order advise ask beg stipulate
    prefer essential important vital necessary imperative crucial suggestion insistence condition"""
)
"""Heads of a clause in the subjunctive: "He insists that I go"."""

STATES = _words("know need like love hate want seem owe deserve belong")
"""Nobody is urged to do these, so they are not in the subjunctive."""

HEDGES = _words("think suppose know guess believe imagine hope realize realise notice mean admit")

RECALLING = _words(
    """admit believe doubt forget glad guess hope know realize realise regret remember say sorry
    sure swear think wish"""
)
"""What follows them has happened already: "I'm glad I quit"."""

WISHES = _words("want need long plan hope intend mean wish like love hate ache yearn have")
"""A list after them goes on the infinitive: "I want to go home, eat and sleep"."""

MOVES_WITH_AN_AIM = _words(
    "bend crouch glance kneel lean look reach rise spin stoop stop turn twist wake whirl"
)
"""A verb after their infinitive is the next action: "I bend to look and see a key"."""

OUTCOMES = _words("fail succeed realize realise notice accidentally promptly instead nearly almost")
"""Verbs and adverbs for what happens, which nobody sets out to do."""

WATCHING = _words("watch see hear feel listen let wait")
INWARD = _words("wonder realize realise wish know imagine marvel envy")
"""The narrator cannot watch someone else do these."""

GESTURES = _words(
    """blink blush cringe doze exhale flinch freeze frown fumble gasp giggle glance grab grimace
    grin groan grunt gulp hesitate inhale knock lean listen moan mumble mutter nod peer pray
    scowl scroll scrub shiver shrug shudder sigh sit smile smirk snort squint stare swallow try
    wait wave wince yawn"""
)
"""Things that people do. With no article before them they are verbs, whatever the tagger says."""

MOTIONS = _words(
    """bolt climb crawl creep dart dash dive duck head hop jog jump march pace race reach run rush
    sink slide slip sprint step storm stride stumble turn walk"""
)
DIRECTIONS = _words(
    """across around aside away back behind closer down downstairs for forward home in inside into
    off onto out outside over past through to toward towards under up upstairs"""
)
"""One of these makes a verb of a motion: "and duck into the library"."""

BEARINGS = _words("north south east west left right straight uphill downhill")

GIVING = _words("give hand offer bring send lend owe wish teach tell show grant deny")

SMALL_CLAUSE_VERBS = _words("make let help have bid see watch hear feel notice")
"""Their object can have a verb of its own: "It makes you laugh"."""

CLAUSE_OPENERS = _words("after as before if once since than that though till until like while")

PAST_TIMES = _words("yesterday ago earlier")
PERIODS = _words("night week weekend month year term spring summer autumn fall winter time")
OCCASIONS = _words("time day night morning summer year moment minute second")
HABIT_WORDS = _words("every always sometimes often usually would if unless whenever tomorrow")
NOT_FRAGMENTS = _words(
    """do let please thank damn fuck screw imagine suppose say believe trust note remember mind like
    sort kind long well still even time right fine shit bless welcome call picture guess figure
    think focus relax cue forget are"""
)
"""A sentence that opens with one is a command or a remark, not the narrator's next action."""

NUMBERED = _words(
    """act annex appendix article book canto category chapter class division episode exhibit figure
    grade group letter level mark numeral part phase plate psalm round scene schedule section stage
    table tier title type vol volume"""
)
RULER_TITLES = _words("king queen pope emperor empress tsar czar kaiser sultan prince pharaoh")
RULERS = _words(
    """alexander catherine charles constantine darius edward elizabeth ferdinand francis frederick
    george henry isabella james leopold louis mary maximilian napoleon nicholas otto peter philip
    ramses richard wilhelm william"""
)
MINED = _words(
    "coal gold silver salt copper tin iron lead diamond uranium land strip sea slate zinc opal"
)
EXCLAMATIONS = _words("god gosh goodness word lord stars heavens oh my dear gracious bad")
"""After "my", and before punctuation."""

BODY = _words(
    """ankle arm back beard breath brow cheek chest chin ear elbow eye eyebrow face feet finger fist
    foot forehead gaze hair hand head heart hip jaw knee lap leg lip mouth neck nose palm shoulder
    skin sleeve smile stomach teeth thigh throat thumb tongue waist wrist"""
)
APPEALS = _words(
    "believe trust let ask forgive pardon excuse allow tell call hear imagine picture get kill sue"
)
NAMELIKE_KIN = _words(
    "father mother mom mum dad mama mamma papa mommy mummy daddy ma pa pap grandma grandpa granny"
)
NARRATORS_DAYS = _words("yesterday today tonight tomorrow nowadays")
TELLINGS = _words("book story narrative tale memoir memoirs chapter page pages account history")
