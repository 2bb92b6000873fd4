"""Pages are Jinja templates, which escape what they are given and can `say` any message."""

from collections.abc import Callable
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from . import get_language, say
from .symbols import html_formula, html_text


def renderer(package: str, folder: str = "templates") -> Callable[..., str]:
    """A function that fills in a template from this folder, in the current language."""
    loader = PackageLoader(package, folder)
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # or the fonts would miss words
    jinja.globals |= {"say": say, "html_text": html_text, "html_formula": html_formula}

    def render(template: str, **fields: Any) -> str:
        return jinja.get_template(template).render(fields, language=get_language())

    return render
