"""Write a tree to disk as folders: plan it, apply it under a journal, finish it or undo it."""

from organizer.files.disk.following import follow
from organizer.files.disk.journal import Run, State, history, latest_id, unfinished
from organizer.files.disk.model import Action, Plan, Problem, Step
from organizer.files.disk.planning import plan
from organizer.files.disk.running import Report, apply, finish, undo

__all__ = [
    "Action",
    "Plan",
    "Problem",
    "Report",
    "Run",
    "State",
    "Step",
    "apply",
    "finish",
    "follow",
    "history",
    "latest_id",
    "plan",
    "undo",
    "unfinished",
]
