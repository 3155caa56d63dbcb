"""A data set."""

import base64
from typing import Any

import numpy as np

from ....schema import Attachments, attach


def attached(in_base_64: str, attachments: Attachments) -> str:
    """Move a table or a file out of the JSON, and return its digest."""
    return attach(base64.b64decode(in_base_64), attachments)


def upgraded_dataset(old: dict[str, Any], data_id: str, attachments: Attachments) -> dict[str, Any]:
    """Its table, its files and its long arrays join the attachments."""

    def source(each: dict[str, Any]) -> dict[str, Any]:
        arrays = {name: np.array(each[name], "<i4").tobytes() for name in ("rows", "lines", "blocks")}
        columns = {name: reading | {"cells": []} for name, reading in each["columns"].items()}
        return each | {"columns": columns} | {name: attach(content, attachments) for name, content in arrays.items()}

    return old | {
        "id": data_id,
        "table": attached(old["table"], attachments),
        "sources": [source(each) for each in old["sources"]],
        "exclusions": [each | {"is_automatic": each["reason"] == "Given twice"} for each in old["exclusions"]],
        "files": [[name, attached(content, attachments)] for name, content in old["files"]],
        "tables": [],
        "choices": old["choices"] | {"layouts": {}, "retyped": []},
    }
