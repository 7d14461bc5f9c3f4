"""The functions that `riskatlas` exports. Import them from there: these modules may move."""
