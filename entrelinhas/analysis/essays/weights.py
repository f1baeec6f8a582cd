"""Keeps a model, which is nested dataclasses of arrays and numbers, as safetensors."""

from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_type_hints

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

Array = NDArray[Any]
Model = TypeVar("Model")

# Beyond this size a table is stored in half precision.
LARGE = 20_000


def to_bytes(model: Any) -> bytes:
    return save(_flatten(model, ""))


def from_bytes(kind: type[Model], data: bytes) -> Model:
    return _build(kind, load(data), "")


def _flatten(value: Any, name: str) -> dict[str, Array]:
    if is_dataclass(value):
        parts = (_flatten(getattr(value, field.name), f"{name}/{field.name}") for field in fields(value))
        return {key: array for part in parts for key, array in part.items()}
    array = np.array(value, order="C")
    return {name: array.astype(np.float16) if array.dtype.kind == "f" and array.size > LARGE else array}


def _build(kind: type[Model], arrays: dict[str, Array], name: str) -> Model:
    parts: dict[str, Any] = {}
    for field, hint in get_type_hints(kind).items():
        key = f"{name}/{field}"
        if key not in arrays:
            parts[field] = _build(hint, arrays, key)
        elif arrays[key].dtype == np.float16:
            parts[field] = arrays[key].astype(np.float32)
        else:
            parts[field] = arrays[key] if arrays[key].ndim else arrays[key].item()
    return kind(**parts)
