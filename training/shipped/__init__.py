"""The data and the recipe of the shipped model."""
