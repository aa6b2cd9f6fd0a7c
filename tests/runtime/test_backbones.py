import socket

import pytest

from pov_assistant.runtime import ModelError, downloads, use_device
from pov_assistant.runtime.backbones import Backbone, load_encoder, load_tokenizer
from pov_assistant.runtime.downloads import fetch

ROBERTA = Backbone("distilbert/distilroberta-base", "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b")
ABSENT = Backbone("nobody/nothing", "0" * 40)


@pytest.fixture(autouse=True)
def cpu():
    use_device("cpu")
    yield
    use_device("auto")


def unplugged(*args, **kwargs):
    raise ConnectionError


@pytest.mark.models
def test_a_cached_backbone_loads_once_quietly_and_with_no_network(monkeypatch, capfd):
    fetch(ROBERTA)
    capfd.readouterr()
    monkeypatch.setattr(socket.socket, "connect", unplugged)
    monkeypatch.setattr(downloads, "hf_hub_download", unplugged)
    encoder = load_encoder(ROBERTA, layers=1)
    assert len(encoder.encoder.layer) == 1
    assert load_encoder(ROBERTA, layers=1) is encoder
    assert load_tokenizer(ROBERTA) is load_tokenizer(ROBERTA)
    assert capfd.readouterr() == ("", "")


def test_no_network_is_one_sentence_that_names_the_model(monkeypatch):
    monkeypatch.setattr(downloads, "hf_hub_download", unplugged)
    with pytest.raises(ModelError, match="nobody/nothing could not be downloaded"):
        load_encoder(ABSENT)


def download_three_megabytes(name, file, *, revision, tqdm_class):
    with tqdm_class(total=3_000_000, initial=0, desc=file, unit="B") as bar:
        bar.update(1_000_000)
        bar.update(2_000_000)
    return f"folder/{file}"


def test_a_download_reports_its_size_and_can_be_cancelled(monkeypatch):
    monkeypatch.setattr(downloads, "hf_hub_download", download_three_megabytes)
    steps = []
    fetch(ABSENT, lambda *step: steps.append(step))
    assert steps[:2] == [("Downloading nobody/nothing (3 MB)", done, 3) for done in (1, 3)]
    with pytest.raises(ConnectionError):
        fetch(ABSENT, unplugged)


def test_an_incomplete_or_damaged_folder_is_named(tmp_path):
    backbone = Backbone(str(tmp_path), "")
    with pytest.raises(ModelError, match=r"config\.json is missing"):
        load_encoder(backbone)
    for file in backbone.files:
        (tmp_path / file).write_text('{"model_type": "roberta"}')
    with pytest.raises(ModelError, match="damaged or cut off"):
        load_encoder(backbone)
