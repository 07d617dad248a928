"""The manual as a site: sphinx-build -M html docs docs/_build -W"""

import re
from importlib.metadata import version as installed
from pathlib import Path

from exactid.errata import Erratum
from exactid.models.base import Model

project = "exactid"
release = installed(project)

extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx_copybutton"]
exclude_patterns = ["_build"]

smartquotes = False
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 4
myst_dmath_double_inline = True

# The notebooks are shown with their stored outputs. The tests run them.
nb_execution_mode = "off"
nb_render_markdown_format = "myst"

default_role = "literal"
add_module_names = False
autodoc_member_order = "bysource"
autodoc_typehints = "none"
autodoc_preserve_defaults = True
toc_object_entries_show_parents = "hide"

copybutton_exclude = ".linenos, .gp, .go"

html_theme = "furo"
html_title = project
html_static_path = ["_static"]
html_css_files = ["manual.css"]
html_show_copyright = False

SIGN_OUTSIDE_CODE = re.compile(r"[|*](?=[^`]*(?:`[^`]*`[^`]*)*$)")


def copy_notebooks(app):
    """Sphinx reads nothing outside docs/, so it gets copies."""
    folder = Path(app.srcdir, "notebooks")
    folder.mkdir(exist_ok=True)
    originals = {path.name: path for path in Path(app.srcdir).parent.glob("notebooks/*.ipynb")}
    for copy in folder.glob("*.ipynb"):
        if copy.name not in originals:
            copy.unlink()
    for name, path in originals.items():
        (folder / name).write_bytes(path.read_bytes().replace(b"](../docs/", b"](../"))


def link_to_copies(app, docname, source):
    source[0] = source[0].replace("../notebooks/", "notebooks/")


def describe_erratum(app, what, name, value, options, lines):
    if isinstance(value, Erratum):
        lines[:] = [f"{value.title}. In {value.talk}, {value.place}.", ""]


def hide_constructor(app, what, name, value, options, signature, returns):
    """Users build models, and only receive the other classes."""
    return ("", None) if what == "class" and not issubclass(value, Model) else None


def escape_signs(app, what, name, value, options, lines):
    """In the prose of a docstring, | and * are mathematics and not markup."""
    paragraphs = "\n".join(lines).split("\n\n")
    lines[:] = "\n\n".join(
        text if text.startswith(">>>") else SIGN_OUTSIDE_CODE.sub(r"\\\g<0>", text) for text in paragraphs
    ).split("\n")


def setup(app):
    app.connect("builder-inited", copy_notebooks)
    app.connect("source-read", link_to_copies)
    app.connect("autodoc-process-docstring", describe_erratum)
    app.connect("autodoc-process-docstring", escape_signs)
    app.connect("autodoc-process-signature", hide_constructor)
