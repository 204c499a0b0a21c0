"""What `backrow init` asks and `backrow doctor` checks about Slack."""
