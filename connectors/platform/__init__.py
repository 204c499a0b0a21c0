"""What a platform declares and implements, so that nothing else needs to know its name."""
