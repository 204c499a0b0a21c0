"""The commands that run, train and measure the models."""
