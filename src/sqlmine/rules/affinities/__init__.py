"""Items that are together, or apart, beyond what popularity and basket size explain."""
