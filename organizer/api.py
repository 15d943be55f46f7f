"""Goes once the window calls the workflows."""

from organizer.engine.preview import provisional as provisional
from organizer.workflows.exporting import save as save
from organizer.workflows.folders import plan_folders as plan_folders
from organizer.workflows.folders import write_folders as write_folders
from organizer.workflows.importing import add as add
from organizer.workflows.importing import excluded as excluded
from organizer.workflows.importing import load as load
from organizer.workflows.importing import rescan as rescan
from organizer.workflows.organizing import meanings as meanings
from organizer.workflows.organizing import organize_part as organize_part
