"""What Backrow does in Slack."""
