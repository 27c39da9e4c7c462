"""Sources and basket shapes: the only code that sees users' column names."""
