"""What every result can do: print, write, load, and show its SQL."""
