"""LemmInflect's two classes, without the seconds that importing its package takes.

The package's first file imports spaCy, and so torch, only to add two attributes to spaCy's tokens.
That file is passed over here. It still runs if any other code imports the package.
"""

import sys
from importlib.util import find_spec, module_from_spec

__all__ = ["Inflections", "Lemmatizer"]

_spec = None if "lemminflect" in sys.modules else find_spec("lemminflect")
if _spec:
    sys.modules["lemminflect"] = module_from_spec(_spec)
try:
    from lemminflect.core.Inflections import Inflections
    from lemminflect.core.Lemmatizer import Lemmatizer
finally:
    if _spec:
        del sys.modules["lemminflect"]
