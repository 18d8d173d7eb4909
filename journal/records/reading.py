"""Reading a record into a history."""

from engine.basics.mistake import Mistake
from journal.records import migration
from journal.records.history import History
from journal.records.lines import Header
from journal.records.record import Record

DAMAGE = (Mistake, LookupError, ValueError, AssertionError, TypeError)
"""What a record raises whose lines are each well formed but do not fit together."""


def read_history(record: Record) -> History:
    (number, header), *lines = record.read()
    assert isinstance(header, Header)
    try:
        history = History(migration.header(header), record.path)
        for number, line in lines:  # noqa: B007 (the handler names the line)
            history.take(migration.line(line, history))
    except DAMAGE as error:
        raise record.damaged(number, f"it does not fit the lines before it: {error}") from None
    return history
