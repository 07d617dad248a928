import re
import shutil
import subprocess
from fractions import Fraction
from html.parser import HTMLParser

import pytest
import sympy
from markdown_it import MarkdownIt

import exactid as ex
from exactid.display.document import Formula, Line, Name, Table, Unabridged, Word
from exactid.display.shown import Explanation
from tests.display.documents import AWKWARD_NAMES, every_kind_of_part, with_names
from tests.display.results import every_kind_of_model, every_kind_of_result

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def compile_latex(body, folder):
    """TeX's log, if the body compiles with the two promised packages."""
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}"
    (folder / "paper.tex").write_text(
        rf"{preamble}\begin{{document}}{body}\end{{document}}", encoding="utf-8"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex"]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=60)
    assert run.returncode == 0, run.stdout[-1500:]
    return run.stdout


class Page(HTMLParser):
    """The elements of rendered Markdown, and its stretches of text inside and outside <code>."""

    def __init__(self, document):
        super().__init__()
        self.tags, self.code, self.prose, self.in_code = set(), [], [], False
        self.feed(MarkdownIt().enable("table").render(Explanation(document)._repr_markdown_()))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.in_code = tag == "code"

    def handle_endtag(self, tag):
        self.in_code = False

    def handle_data(self, data):
        (self.code if self.in_code else self.prose).append(data)


@needs_tex
def test_every_part_and_every_character_compiles(tmp_path):
    codes = [
        *range(0x250),
        *range(0x370, 0x400),
        *range(0x1D00, 0x1E00),
        *range(0x2000, 0x2300),
        0x27E8,
        0x2AB0,
    ]
    characters = [Line(Name(chr(code)), Word(chr(code))) for code in codes]
    documents = [every_kind_of_part(), with_names(AWKWARD_NAMES)]
    documents += [characters[start : start + 40] for start in range(0, len(characters), 40)]
    explanations = map(Explanation, documents)
    compile_latex("\n".join(f"\\[{sympy.latex(e)}\\]\n{e.to_latex()}" for e in explanations), tmp_path)


@needs_tex
def test_every_kind_of_model_and_result_compiles_within_the_margins(tmp_path):
    results = every_kind_of_result()
    shown = [*every_kind_of_model(), *results, *(result.explain() for result in results)]
    shown += [ex.examples.exercise("cmtfa", seed).solution for seed in range(4)]
    shown += [ex.examples.exercise("equivalence", 2).solution, ex.errata]
    log = compile_latex("\n".join(f"\\[{sympy.latex(x)}\\]\n{x.to_latex()}" for x in shown), tmp_path)
    assert re.findall(r"Overfull .hbox.*\n.*", log) == []


def test_a_name_adds_no_command_to_latex():
    latex = sympy.latex(Explanation(with_names([r"\input{other}", r"\def"])))
    assert r"\input" not in latex and r"\def" not in latex and r"{\backslash} \text{input}" in latex


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_text_in_markdown(name):
    page = Page([Line(Name(name)), Table([Name(name)], [[Name(name)]])])
    assert page.code == [name] * 3
    assert page.tags == {"p", "code", "table", "thead", "tbody", "tr", "th", "td"}


@pytest.mark.parametrize(
    "prose", [*AWKWARD_NAMES, "1. First", "- minus", "# sharp", "> more", "    indented"]
)
def test_prose_stays_text_in_markdown(prose):
    page = Page([Line(prose)])
    assert "".join(page.prose).rstrip() == prose
    assert page.tags <= {"p", "span"}
    assert all(len(stretch) == 1 for stretch in page.prose if set(stretch) & set("$\\"))


def test_neighbouring_mathematics_is_one_formula():
    line = Line("So ", Formula("p(", "p("), Word("ab"), Formula(") = ", ") ="), Fraction(23, 250), ".")
    assert Explanation([line])._repr_markdown_() == r"So $p( \texttt{ab} ) = \dfrac{23}{250}$."


def test_a_bar_in_a_formula_does_not_end_a_cell():
    markdown = Explanation([Table(["x"], [[Formula("|a|", r"|a| + \|b\|")]])])._repr_markdown_()
    assert markdown.splitlines()[-1] == r"| $\vert a\vert  + \Vert b\Vert$ |"


def test_typeset_numbers_are_short_and_marked_as_rounded():
    explanation = Explanation(every_kind_of_part())
    for source in (sympy.latex(explanation), explanation.to_latex(), explanation._repr_markdown_()):
        assert not re.search(r"\d{30}", source)
    assert r"{\approx}\,{1{\times}10^{-99}" in sympy.latex(
        Explanation([Line(Unabridged(Fraction(1, 10**99)))])
    )
