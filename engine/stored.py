"""Tables and files as text, for the documents that hold them."""

import base64
import io
from typing import Annotated

import pandas as pd

from .arrays import Stored


def _parquet(table: pd.DataFrame) -> str:
    return base64.b64encode(table.to_parquet()).decode()


def _table(text: str) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(base64.b64decode(text)))


Table = Annotated[pd.DataFrame, Stored(_table, _parquet)]
Content = Annotated[bytes, Stored(base64.b64decode, lambda content: base64.b64encode(content).decode())]
