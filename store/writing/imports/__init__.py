"""An import as a unit: recognising what a file repeats, keeping its account, undoing it."""
