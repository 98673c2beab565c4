"""Checks on numbers that need not be whole."""

import math
from typing import Any

import numpy as np

from boresight._base.compiling import rule
from boresight._base.errors import BoresightError, quote
from boresight._base.limits import MAGNITUDE

_NOT_NUMBERS = (str, bytes, bool, np.bool_)  # though float() takes them


def real(value: Any, name: str, low: float = -MAGNITUDE, high: float = MAGNITUDE) -> float:
    """`value` as a Python float, refused if it is not a number from `low` to `high`."""
    if type(value) is float and low <= value <= high:
        return value
    try:
        number = math.nan if isinstance(value, _NOT_NUMBERS) else float(value)
    except (TypeError, ValueError):
        number = math.nan
    except OverflowError:
        number = math.inf
    if math.isnan(number):
        raise BoresightError(f"{name} must be a number, not {quote(value)}")
    if not low <= number <= high:
        bound = f"at least {low:g}" if number < low else f"at most {high:g}"
        raise BoresightError(f"{name} must be {bound}, not {quote(value)}")
    return number


@rule
def clamp(value: float, low: float, high: float) -> float:
    """The nearest number from `low` to `high`, sooner in Python than by `min` and `max`."""
    return low if value < low else high if value > high else value


def positive(value: Any, name: str) -> float:
    """`value` as a Python float that is safe to divide by."""
    if real(value, name) <= 0.0:
        raise BoresightError(f"{name} must be above 0, not {quote(value)}")
    return real(value, name, 1 / MAGNITUDE)
