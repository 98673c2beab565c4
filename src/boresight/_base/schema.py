"""Turning decoded TOML or JSON into typed structures, with errors that name the key."""

from typing import TypeVar

import msgspec
from msgspec import inspect

from boresight._base.errors import BoresightError, shortened, unknown

T = TypeVar("T")
_LONGEST_FAULT = 200


def convert(data: object, kind: type[T]) -> T:
    """`data` as a `kind`. An unknown key is refused, with the nearest valid one."""
    _check_keys(data, inspect.type_info(kind), "")
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        fault, _, key = str(error).partition(" - at `$")
        fault = fault.replace("Object missing required field", "missing key").replace(" | null", "")
        message = shortened(fault[0].lower() + fault[1:], _LONGEST_FAULT)  # it may quote the value
        raise BoresightError(f"{key.strip('.`')}: {message}" if key else message) from None


def _check_keys(data: object, info: inspect.Type, path: str) -> None:
    match info, data:
        case inspect.UnionType(types=choices), _:
            for choice in choices:
                _check_keys(data, choice, path)
        case inspect.ListType(item_type=item), list():
            for number, each in enumerate(data):
                _check_keys(each, item, f"{path}[{number}]")
        case inspect.DictType(value_type=item), dict():
            for key, each in data.items():
                _check_keys(each, item, f"{path}.{key}")
        case inspect.StructType(fields=fields), dict():
            known = {field.encode_name: field.type for field in fields}
            for key, each in data.items():
                if key not in known:
                    error = unknown("key", key, known)
                    raise BoresightError(f"{path.lstrip('.')}: {error}") if path else error
                _check_keys(each, known[key], f"{path}.{key}")
