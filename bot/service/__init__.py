"""What `backrow serve` does unasked: the schedule, syncs, analysis, the outbox and health."""
