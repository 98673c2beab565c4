"""What every subject stands on: errors, limits, files and compiling."""
