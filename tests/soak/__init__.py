"""Long runs that CI leaves out. docs/measurements.md has their commands and results."""
