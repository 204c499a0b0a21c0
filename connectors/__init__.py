"""Each folder speaks to one outside system, and knows nothing of the store."""
