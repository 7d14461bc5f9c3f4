"""Stages a complete MkDocs project: the hand-written site/, the rendered templates, and mkdocs.yml with its nav."""

from collections.abc import Sequence
from pathlib import Path

import jinja2
import yaml

from riskatlas.publish.reader import Package
from riskatlas.render.formats import FILTERS, SHADE_EDGES, as_text
from riskatlas.render.formulas import formula, math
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
            _write(docs / file.relative_to(_SOURCES / "site"), file.read_bytes())

    templates = _templates()
    for page in pages:
        front_matter = {"title": str(as_text(page.title)), "hide": ["navigation", "toc"]}
        body = templates.get_template(page.template).render(
            page.context, page=page, package=package, datasets=f"{page.root}{DATASETS}/"
        )
        _write(docs / page.source, f"---\n{yaml.safe_dump(front_matter)}---\n{body}".encode())
        for name, content in page.files.items():
            _write(docs / page.address / name, content)

    config["nav"] = _nav(pages)
    config["not_in_nav"] = "".join(f"/{page.source}\n" for page in pages if not page.nav)
    _write(project / CONFIG, yaml.safe_dump(config, sort_keys=False).encode())


def _nav(pages: Sequence[Page]) -> list[object]:
    tabs: dict[str, list[Page]] = {}
    for page in pages:
        if page.nav:
            tabs.setdefault(page.nav[0], []).append(page)
    return [
        {tab: [{str(as_text(page.nav[-1])): page.source} for page in listed] if len(listed) > 1 else listed[0].source}
        for tab, listed in tabs.items()
    ]


def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_SOURCES / "templates"),
        undefined=jinja2.StrictUndefined,
        autoescape=True,
        finalize=as_text,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(FILTERS, math=math, formula=formula)
    templates.globals["shade_edges"] = SHADE_EDGES
    return templates


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
