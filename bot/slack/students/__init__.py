"""What Backrow does in students' channels: it says that it reads, reads, and asks."""
