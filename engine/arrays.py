"""Array types. `Floats` fields go to and from JSON as nested lists, so fitted results are stored as plain data."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray


def _finite_array(nested: Any) -> NDArray[np.float64]:
    try:
        values = np.asarray(nested, dtype=float)
    except TypeError as error:
        raise ValueError("expected numbers") from error
    if not np.isfinite(values).all():
        raise ValueError("expected finite numbers")
    return values


class _AsLists:
    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(
            _finite_array, serialization=core_schema.plain_serializer_function_ser_schema(np.ndarray.tolist)
        )


Floats = Annotated[NDArray[np.floating[Any]], _AsLists()]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Numbers = float | Floats
