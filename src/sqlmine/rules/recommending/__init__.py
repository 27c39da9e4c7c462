"""What rules suggest for carts: in batches, for one cart at a time, and measured."""
