"""Project files."""

from narrviz.model.errors import NarrvizError
from narrviz.storage.project_file import ENDING, read_project, write_project

__all__ = ["ENDING", "ChangedOnDisk", "read_project", "write_project"]


class ChangedOnDisk(NarrvizError):
    """Saving would overwrite what someone else wrote since the project was opened or saved."""
