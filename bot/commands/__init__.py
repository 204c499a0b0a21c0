"""The commands of `backrow`. Each imports what it needs only when it runs."""
