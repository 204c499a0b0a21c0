"""The shipped architecture: a transformer encoder, a phrase tagger and heads over spans."""
