"""The matcher: it learns which statement a sentence makes, and teaches that to the encoder."""
