"""Array types. They go to and from JSON as plain data, and so can be stored."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Stored:
    """How pydantic reads and writes a type that it does not know."""

    parse: Callable[[Any], Any]
    write: Callable[[Any], Any] = np.ndarray.tolist

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema

        return core_schema.no_info_plain_validator_function(
            self.parse, serialization=core_schema.plain_serializer_function_ser_schema(self.write)
        )


def _array(nested: Any, kind: type = float, gaps: bool = False) -> NDArray[Any]:
    try:
        values = np.asarray(nested, dtype=float)
    except TypeError as error:
        raise ValueError("expected numbers") from error
    if not gaps and not np.isfinite(values).all():
        raise ValueError("expected finite numbers")
    return values.astype(kind)


Floats = Annotated[NDArray[np.floating[Any]], Stored(_array)]
FloatsWithGaps = Annotated[NDArray[np.floating[Any]], Stored(partial(_array, gaps=True))]
Ints = Annotated[NDArray[np.intp], Stored(partial(_array, kind=np.intp))]
Mask = Annotated[NDArray[np.bool_], Stored(partial(_array, kind=bool))]
Numbers = float | Floats
