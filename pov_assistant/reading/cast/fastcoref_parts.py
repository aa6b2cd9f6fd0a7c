"""fastcoref, imported without its side effects and mended for transformers 5."""

import importlib.util
import sys
from typing import Any

# The package's own __init__ brings in its trainer and `datasets`, which takes a second, and sets
# up the root logger. An empty package stands in for it while the models are imported.
_spec = importlib.util.find_spec("fastcoref")
_stand_in = importlib.util.module_from_spec(_spec) if _spec else None
if _stand_in:
    sys.modules.setdefault("fastcoref", _stand_in)
try:
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from fastcoref.coref_models.modeling_lingmess import LingMessModel
    from fastcoref.utilities.collate import LeftOversCollator, PadCollator
    from fastcoref.utilities.util import encode
finally:
    if _stand_in and sys.modules["fastcoref"] is _stand_in:
        del sys.modules["fastcoref"]

__all__ = ["FCoref", "LeftOversCollator", "LingMess", "PadCollator", "encode"]


class _Mended:
    def init_weights(self: Any) -> None:
        # fastcoref calls this where transformers 5 expects post_init(), which calls it in turn.
        if hasattr(self, "all_tied_weights_keys"):
            super().init_weights()  # type: ignore[misc]
        else:
            self.post_init()


class FCoref(_Mended, FCorefModel):
    pass


class LingMess(_Mended, LingMessModel):
    # It inherits BERT's claim to an attention kernel that its Longformer lacks.
    _supports_sdpa = False
