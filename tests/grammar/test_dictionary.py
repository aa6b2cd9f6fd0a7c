import subprocess
import sys


def test_the_dictionary_loads_no_spacy_and_leaves_its_package_usable():
    script = """
import sys
from pov_assistant.grammar.verbs import form_of, lemma_of
print(lemma_of("glorped", "VBD"), form_of("glorp", "VBN"), "spacy" in sys.modules)
from lemminflect import getLemma
print(*getLemma("ran", "VERB"))
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.split() == ["glorp", "glorped", "False", "run"]
