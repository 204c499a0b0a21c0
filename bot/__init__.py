"""The command line, the config, the schedule and the conversations."""
