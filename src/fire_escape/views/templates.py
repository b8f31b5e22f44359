"""Fills a template of `web/`, and puts its styles and scripts into the one file."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import TYPE_CHECKING

from fire_escape.language import gettext
from fire_escape.views import palette

if TYPE_CHECKING:
    from jinja2 import Environment


def filled(template: str, styles: Sequence[str], scripts: Sequence[str], **values: object) -> bytes:
    colours = "".join(f"--{n.lower().replace('_', '-')}:{v};" for n, v in palette.named().items())
    style = f"\n:root{{{colours}--ramp:{','.join(palette.FIRE_RAMP)}}}"
    style += _joined(styles, "css")
    script = _joined(scripts, "js")
    policy = (
        f"default-src 'none'; img-src data:; style-src {_pin(style)}; script-src {_pin(script)}"
    )
    page = _environment().get_template(f"{template}.html")
    return page.render(values, policy=policy, style=style, script=script).encode(errors="replace")


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # pictures start without it

    loader = PackageLoader("fire_escape.views", "web")
    found = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    found.globals["gettext"] = gettext
    return found


def _joined(names: Sequence[str], suffix: str) -> str:
    folder = files("fire_escape.views").joinpath("web")
    return "".join(f"\n{folder.joinpath(f'{n}.{suffix}').read_text('utf-8')}" for n in names)


def _pin(source: str) -> str:
    """Lets the browser run this text, and no other."""
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
