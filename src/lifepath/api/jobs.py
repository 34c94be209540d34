"""Running long work: inline, or with worker processes."""

from lifepath.jobs.runner import ProcessRunner, Runner
from lifepath.jobs.spans import Steps, finish, overtime

__all__ = ["ProcessRunner", "Runner", "Steps", "finish", "overtime"]
