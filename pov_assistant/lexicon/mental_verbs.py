"""Verbs for what goes on in a mind, as infinitives. They were compiled for this project."""

INNER_VERBS = frozenset(
    """daydream dread envy fancy feel imagine long muse picture ponder realise realize reckon
    reflect regret resent sense suspect think wish wonder yearn""".split()
)
"""An onlooker could not tell."""
INFERABLE_VERBS = frozenset(
    """assume believe consider decide doubt expect fear forget guess hate hope intend know notice
    recall recognise recognize remember suppose understand want worry""".split()
)
"""An onlooker often can."""
