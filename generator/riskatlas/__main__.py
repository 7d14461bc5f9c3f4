"""Lets ``python -m riskatlas`` stand in for the ``riskatlas`` command."""

from riskatlas.cli import main

raise SystemExit(main())
