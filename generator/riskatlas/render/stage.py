"""Stages a complete MkDocs project: the hand-written site/, the rendered templates, and mkdocs.yml with its nav."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import jinja2
import yaml

from riskatlas.publish.reader import Package
from riskatlas.render.formats import FILTERS, SHADE_EDGES, as_text
from riskatlas.render.page import Page

CONFIG = "mkdocs.yml"
DATASETS = "datasets"

# A wheel carries templates/, site/ and mkdocs.yml in the package. A checkout has them at its root.
_PACKAGE = Path(__file__).parent.parent
_SOURCES = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent.parent


def stage(package: Package, pages: Sequence[Page], project: Path) -> None:
    config = yaml.safe_load((_SOURCES / CONFIG).read_text(encoding="utf-8"))
    docs = project / config["docs_dir"]
    # File by file, as copytree would also copy the modes of a read-only installation.
    for file in (_SOURCES / "site").rglob("*"):
        if file.is_file():
            copy = docs / file.relative_to(_SOURCES / "site")
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)

    templates = _templates()
    for page in pages:
        front_matter = {"title": str(as_text(page.title)), "hide": ["navigation", "toc"]}
        body = templates.get_template(page.template).render(
            page.context, page=page, package=package, datasets=f"{page.root}{DATASETS}/"
        )
        _write(docs / page.source, f"---\n{yaml.safe_dump(front_matter)}---\n{body}")

    config["nav"] = [{page.tab: page.source} for page in pages if page.tab]
    config["not_in_nav"] = "".join(f"/{page.source}\n" for page in pages if not page.tab)
    _write(project / CONFIG, yaml.safe_dump(config, sort_keys=False))


def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_SOURCES / "templates"),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        finalize=as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(FILTERS)
    templates.globals["shade_edges"] = SHADE_EDGES
    return templates


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")
