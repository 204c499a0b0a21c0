"""What a person is told when they write to Backrow, wherever they write."""
