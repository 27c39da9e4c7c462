"""Tables, files and frames, opened so that their columns can be selected."""
