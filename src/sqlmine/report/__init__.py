"""Pictures and reports. Results import this package only when one is asked for."""
