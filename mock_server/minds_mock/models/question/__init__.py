"""The one reader of a user's message: what it asks for, what about, and in which form. It reads English only."""

from minds_mock.models.question.reader import Question, read_question
from minds_mock.models.question.topic import Topic

__all__ = ["Question", "Topic", "read_question"]
