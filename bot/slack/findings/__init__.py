"""The chart and the buttons under a finding, and what each button does."""
