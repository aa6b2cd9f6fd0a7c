"""What the heads answer about each word. Importing this does not load torch."""

QUESTIONS: dict[str, tuple[str, ...]] = {
    "verb": ("none", "present", "past"),
    # Of a verb's subject: "I" alone, a third-person singular, or anything else.
    "agreement": ("first", "singular", "plural"),
    # The other sense: 's is "has", 'd is "had", "were" is unreal, to lie is to tell a lie, and
    # to hang is to execute.
    "sense": ("usual", "other"),
    "auxiliary": ("no", "yes"),
    "nonfinite": ("no", "yes"),
    # What an editor makes of the word. For a word of time, "simple" means that it changes.
    "to_past": ("keep", "simple", "perfect"),
    "to_present": ("keep", "simple", "perfect"),
    # Whether a name or a noun phrase for people ends here, and how many words it has.
    "mention": ("none", "name", "noun"),
    "length": ("1", "2", "3", "4", "5", "6", "7", "8"),
    "gender": ("she", "he", "plural", "they"),
    "presence": ("absent", "present"),
    # What a pronoun's spelling stands for here.
    "meant": ("person", "nobody", "everyone", "reader"),
    "case": ("subject", "object", "determiner", "possessive"),
    "role": ("subject", "object", "possessor", "other"),
    # How many clauses lie between it and the main clause.
    "depth": ("0", "1", "2"),
    # Whether it is one of several that "and" joins: "Tom and I".
    "paired": ("no", "yes"),
    "voice": ("narration", "thought", "aside"),
    # Whether an editor would put a name here, if the narrator became she, he or they.
    "named_she": ("pronoun", "name"),
    "named_he": ("pronoun", "name"),
    "named_they": ("pronoun", "name"),
    # In a third-person text: whether this is the viewpoint character, or a group that holds them.
    "viewpoint": ("no", "yes"),
}

SUBJECT_BEFORE, SUBJECT_AFTER = 80, 15
"""Words before and after a verb among which its subject is sought."""
REACH = 96
"""How many earlier mentions may be a mention's antecedent."""
NEW, NARRATOR = REACH, REACH + 1
"""The columns of a mention's links that follow those of the earlier mentions."""
