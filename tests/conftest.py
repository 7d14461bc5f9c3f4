from dataclasses import dataclass

import pytest

from riskatlas.cli import main


@dataclass
class Run:
    status: int
    out: str
    err: str

    def refusal(self):
        """The one line of a command that refused its input."""
        assert (self.status, self.out) == (2, ""), self
        (line,) = self.err.splitlines()
        return line


@pytest.fixture
def run(capsys):
    """Runs the command line in this process."""

    def command(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return command


@pytest.fixture(scope="session")
def default_site(tmp_path_factory):
    """What `riskatlas build` writes. Read it, and do not change it."""
    out = tmp_path_factory.mktemp("default") / "public"
    assert main(["build", "--out", str(out), "--site-url", "https://example.org/games/atlas/"]) == 0
    return out
