"""A binder, and what the Binders page was told."""

from typing import Any


def upgraded_binder(old: dict[str, Any], binder_id: str) -> dict[str, Any]:
    """`binder_id` is empty for one that is not in the library."""
    return old | {"id": binder_id, "deviation": None, "is_estimated": False}


def upgraded_binder_form(old: dict[str, Any], model_id: str) -> dict[str, Any]:
    """`model_id` is that of the model which the form named."""
    form = old | {"model_id": model_id, "a": 10.98, "vts": -3.68}
    del form["model_name"]
    return form
