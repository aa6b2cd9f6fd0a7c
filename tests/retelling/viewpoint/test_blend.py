from safetensors import safe_open

from pov_assistant.reading.encoder.shipped import reader_fingerprint
from pov_assistant.retelling.viewpoint.blend import WEIGHTS


def test_the_blend_was_fitted_to_the_shipped_reader():
    with safe_open(WEIGHTS, "numpy") as file:
        assert file.metadata() == {"reader": reader_fingerprint()}
