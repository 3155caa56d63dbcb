"""The IDEAL-CT sheet of the mix workbooks from FHWA's Turner-Fairbank Highway Research Center."""

from dataclasses import replace

from ...data.column_names import fold, understand
from ...data.numbers import as_text
from ..layouts.layout import Field, Layout


def with_mixes_named(layout: Layout) -> Layout:
    """There, Binder ID names the mix, and Age its conditioning, which makes it another set of replicates."""
    by_header = {fold(field.header): field for field in layout.fields}
    if "ct_index" not in layout.names or "mix_id" in layout.names or not {"age", "binderid"} <= set(by_header):
        return layout
    binder, age = by_header["binderid"], by_header["age"]
    names = binder.cells.astype(object).map(as_text) + " (" + age.cells.astype(object).map(as_text) + ")"
    # The other columns are statistics of the replicates, and steps in working the index out.
    results = [field for field in layout.fields if understand(field.header) and field is not binder]
    return replace(layout, fields=[Field("Mix", names, binder.places), *results])
