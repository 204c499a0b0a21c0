"""The torch models, their training, export and evaluation."""
