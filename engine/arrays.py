"""Array types. `Floats` and `Positions` go to and from JSON as nested lists, so they are stored as plain data."""

from collections.abc import Callable
from dataclasses import dataclass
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


def _whole_array(nested: Any) -> NDArray[np.intp]:
    return _finite_array(nested).astype(np.intp)


@dataclass(frozen=True)
class AsLists:
    parse: Callable[[Any], NDArray[Any]]

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(
            self.parse, serialization=core_schema.plain_serializer_function_ser_schema(np.ndarray.tolist)
        )


Floats = Annotated[NDArray[np.floating[Any]], AsLists(_finite_array)]
Positions = Annotated[NDArray[np.intp], AsLists(_whole_array)]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Numbers = float | Floats
