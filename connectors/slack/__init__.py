"""Speaks to Slack: reads channels and exports, checks who is staff, and posts."""
