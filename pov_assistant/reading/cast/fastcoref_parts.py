"""fastcoref, imported without its side effects and mended for transformers 5."""

import logging
from typing import Any

# Importing fastcoref sets up the root logger, at INFO, unless that logger has a handler.
_handler = logging.NullHandler()
logging.root.addHandler(_handler)
try:
    from fastcoref.coref_models.modeling_fcoref import FCorefModel
    from fastcoref.coref_models.modeling_lingmess import LingMessModel
    from fastcoref.utilities.collate import LeftOversCollator, PadCollator
    from fastcoref.utilities.util import encode
finally:
    logging.root.removeHandler(_handler)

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
