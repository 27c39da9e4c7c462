select cluster as class, prior, lifts from {{ segments }}
