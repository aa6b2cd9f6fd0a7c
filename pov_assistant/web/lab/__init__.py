"""The actions of the NER lab tab. static/lab/ draws it."""

from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.stories import Stories
from pov_assistant.lab.suggester import Suggester
from pov_assistant.web.bridge import Action
from pov_assistant.web.lab.browsing import LabBrowsing
from pov_assistant.web.lab.exporting import LabExporting
from pov_assistant.web.lab.labelling import Labelling
from pov_assistant.web.lab.naming import Naming
from pov_assistant.web.lab.texts import Texts
from pov_assistant.web.lab.types import Types


def lab_actions(projects: Projects, stories: Stories) -> list[Action]:
    suggester = Suggester(projects)
    return [
        *Texts(projects, stories).actions(),
        *Types(projects).actions(),
        *Labelling(projects, suggester).actions(),
        *LabBrowsing(projects, suggester).actions(),
        *Naming(projects, suggester, stories).actions(),
        *LabExporting(projects, suggester).actions(),
    ]
