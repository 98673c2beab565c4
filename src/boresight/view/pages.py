"""Filling in a page's template, and the index page that links others."""

import base64
import functools
from collections.abc import Sequence
from typing import NamedTuple

import jinja2

from boresight._base.text import plain


class Exhibit(NamedTuple):
    """An entry on an index page. `link` and `picture` are files beside the page."""

    title: str
    text: str
    link: str
    picture: str


def index_page(title: str, exhibits: Sequence[Exhibit]) -> str:
    """A page of cards."""
    return render("index.html", title=title, exhibits=exhibits)


def data_url(media_type: str, data: bytes) -> str:
    """A URL that holds a whole file."""
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def render(name: str, package: str = "boresight.view", /, **values: object) -> str:
    """One of the pages in a package's `assets`. Users' text in it stays text."""
    return plain(_template(name, package).render(values))


@functools.cache
def _template(name: str, package: str) -> jinja2.Template:
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader(package, "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return pages.get_template(name)
