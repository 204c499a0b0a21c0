"""A large model behind an OpenAI-compatible endpoint."""
