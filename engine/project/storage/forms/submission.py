"""The stored form of the job-mix formula."""

from ....schema import record
from ...parts.submission import Submission

SUBMISSION = record(Submission)
