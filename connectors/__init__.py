"""Each module speaks one outside system and knows nothing of the store."""
