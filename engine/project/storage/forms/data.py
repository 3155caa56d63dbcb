"""The stored form of a data set."""

from ....data.choices import Choices, Retyped
from ....data.dataset import Dataset, Exclusion, NamedTable
from ....data.findings import Finding, Severity
from ....data.sources import Reading, Source
from ....data.user_layout import UserLayout
from ....schema import (
    BYTES,
    FLAG,
    INTS,
    MANY_INTS,
    TABLE,
    TEXT,
    TEXTS,
    TEXTS_BY_NAME,
    Form,
    by_name,
    document,
    plain,
    record,
    several,
)

_READING = record(Reading, header=TEXT, unit=TEXT, places=plain(list[int]), cells=plain(list[str]))
_SOURCE = record(
    Source,
    name=TEXT,
    signature=TEXT,
    columns=by_name(_READING),
    rows=MANY_INTS,
    lines=MANY_INTS,
    blocks=MANY_INTS,
    sideways=FLAG,
)
_FINDING = record(Finding, severity=plain(Severity), kind=TEXT, message=TEXT, column=TEXT, rows=INTS)
_EXCLUSION = record(Exclusion, what=TEXT, reason=TEXT, rows=INTS, is_automatic=FLAG)
LAYOUT = document(UserLayout)
RETYPED = record(Retyped, file=TEXT, sheet=TEXT, address=TEXT, original=TEXT, text=TEXT, row_label=TEXT)
_CHOICES = record(
    Choices,
    sheets=TEXTS,
    answers=TEXTS_BY_NAME,
    corrections=by_name(TEXTS_BY_NAME),
    mix_names=TEXTS_BY_NAME,
    layouts=by_name(LAYOUT),
    retyped=several(RETYPED),
)
_FILE = Form(
    write=lambda file, attachments: [file[0], BYTES.write(file[1], attachments)],
    read=lambda stored, attachments: (TEXT.read(stored[0], attachments), BYTES.read(stored[1], attachments)),
)
_NAMED_TABLE = record(NamedTable, name=TEXT, table=TABLE)
DATASET = record(
    Dataset,
    table=TABLE,
    sources=several(_SOURCE),
    findings=several(_FINDING),
    exclusions=several(_EXCLUSION),
    files=several(_FILE),
    tables=several(_NAMED_TABLE),
    choices=_CHOICES,
    sheet_names=TEXTS,
    title=TEXT,
    id=TEXT,
)
