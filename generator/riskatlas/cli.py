"""The command line: arguments and messages."""

import shlex
import shutil
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from riskatlas import __version__
from riskatlas.errors import InputError
from riskatlas.serve import USUAL_PORT, preview_server
from riskatlas.settings import LIMITS, TOPICS, Settings

# The solvers' libraries take a second to load, so each command imports them only once its options have passed.

_SITE = "public"
_NUMBERS = {
    "cap": "Most armies on either side of a battle",
    "coins": "Highest target of the coin game",
    "players": "Players, for the map formulas",
}


def _settings_options(command: Callable[..., None]) -> Callable[..., None]:
    only = f"Solve just this topic: {', '.join(TOPICS)}. Repeatable.  [default: all]"
    command = click.option("--only", multiple=True, default=TOPICS, metavar="TOPIC", help=only)(command)
    for name, meaning in reversed(_NUMBERS.items()):
        least, most = LIMITS[name]
        described = f"{meaning}, from {least} to {most:,}."
        default = getattr(Settings, name)
        command = click.option(f"--{name}", default=default, show_default=True, metavar="N", help=described)(command)
    return command


def _folder(_context: click.Context, _parameter: click.Parameter, name: str) -> Path:
    if not name:  # an unset shell variable, which Path would take for the current folder
        raise click.BadParameter("the folder's name is empty")
    return Path(name)


def _examples(*commands: str) -> str:
    return "\n".join(["\b", "Examples:", *(f"  riskatlas {command}" for command in commands)])


@click.group(
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=_examples("build", "serve", "data --out tables --cap 1000"),
)
@click.version_option(__version__, message="riskatlas %(version)s")
def riskatlas() -> None:
    """Solve Risk's battles and maps and the coin game "Risk or Safety", and publish them as datasets and a site."""


@riskatlas.command(epilog=_examples("build", "build --out odds --only battles --cap 300", "build --players 6"))
@click.option("--out", default=_SITE, show_default=True, metavar="DIR", callback=_folder, help="Folder for the site.")
@_settings_options
def build(out: Path, **options: Any) -> None:
    """Build the site, with its datasets in DIR/datasets/."""
    settings = Settings(**options)
    from riskatlas.edition import Edition
    from riskatlas.pipeline import build_site

    edition = Edition.plan(settings)
    pages = build_site(edition, out)
    click.echo(
        f"Wrote {pages:,} pages and {len(edition.datasets)} tables (edition {edition.name}) to {_shown(out)}. "
        f"To open the site, run: {_program()} serve {shlex.quote(_shown(out))}"
    )


@riskatlas.command(epilog=_examples("data --out tables", "data --out tables --only coin --coins 100"))
@click.option("--out", required=True, metavar="DIR", callback=_folder, help="Folder for the datasets.")
@_settings_options
def data(out: Path, **options: Any) -> None:
    """Write the datasets alone, as CSV and JSON."""
    settings = Settings(**options)
    from riskatlas.edition import Edition
    from riskatlas.pipeline import build_data

    edition = Edition.plan(settings)
    build_data(edition, out)
    click.echo(
        f"Wrote {len(edition.datasets)} tables with {edition.rows:,} rows (edition {edition.name}) to {_shown(out)}. "
        f"Open any CSV or JSON file there; {_shown(out / 'datapackage.json')} describes them all."
    )


@riskatlas.command(epilog=_examples("serve", "serve odds --port 8080"))
@click.argument("folder", default=_SITE, metavar="[DIR]", callback=_folder)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"Port to listen on.  [default: {USUAL_PORT}, or a free one if that is taken]",
)
def serve(folder: Path, port: int | None) -> None:
    """Preview the site in DIR (default: public) on this machine."""
    with preview_server(folder, port) as server, suppress(KeyboardInterrupt):
        click.echo(f"Serving {_shown(folder)} at http://127.0.0.1:{server.server_port}/ (Ctrl-C stops it)")
        server.serve_forever()


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # a polite kill cleans up as Ctrl-C does
    try:
        riskatlas.main(arguments, prog_name="riskatlas", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        return _refuse(error.format_message())
    except InputError as error:
        return _refuse(str(error))
    except click.Abort:
        click.echo("riskatlas: interrupted", err=True)
        return 130
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def _refuse(reason: str) -> int:
    click.echo(f"riskatlas: {' '.join(reason.splitlines())}", err=True)
    return 2


def _shown(path: Path) -> str:
    return click.format_filename(path)


def _program() -> str:
    """How to run this program again, even from a virtual environment that is not activated."""
    called = Path(sys.argv[0])
    if called.stem != "riskatlas":
        return shlex.join([sys.executable, "-m", "riskatlas"])
    on_path = shutil.which("riskatlas")
    if on_path and Path(on_path).parent == called.parent:
        return "riskatlas"
    return shlex.quote(str(called.relative_to(Path.cwd()) if Path.cwd() in called.parents[1:] else called))
