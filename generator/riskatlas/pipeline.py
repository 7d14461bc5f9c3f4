"""The one way through: an edition's solvers, to datasets on disk, to pages, to a static site."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from riskatlas.edition import Edition
from riskatlas.output.folder import replacing
from riskatlas.publish.package import write_package
from riskatlas.publish.reader import read_package


def build_data(edition: Edition, out: Path) -> int:
    """Returns the number of rows."""
    with replacing(out) as workspace:
        return _write_datasets(edition, workspace.draft)


def build_site(edition: Edition, out: Path) -> int:
    """Returns the number of pages."""
    # The datasets alone need none of these, and they take a second to load.
    from riskatlas.render.mkdocs_build import build_html
    from riskatlas.render.pages import site_pages
    from riskatlas.render.stage import DATASETS, stage

    with replacing(out) as workspace:
        # MkDocs empties the folder that it writes, and would copy gigabytes, so the datasets move in after it.
        datasets, source = workspace.scratch / DATASETS, workspace.scratch / "source"
        _write_datasets(edition, datasets)
        package = read_package(datasets)
        pages = site_pages(package)
        stage(package, pages, source)
        with _progress("Building pages", len(pages), " pages") as advance:
            build_html(source, workspace.draft, advance)
        datasets.rename(workspace.draft / DATASETS)
    return len(pages)


def _write_datasets(edition: Edition, root: Path) -> int:
    with _progress("Solving and writing", sum(dataset.rows for dataset in edition.datasets), " rows") as advance:
        return write_package(edition, root, advance)


@contextmanager
def _progress(label: str, total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """A bar on standard error, if that is a terminal and the work lasts long enough to need one."""
    with tqdm(
        desc=label, total=total, unit=unit, unit_scale=total > 9_999, delay=0.3, leave=False, disable=None
    ) as bar:
        yield bar.update
