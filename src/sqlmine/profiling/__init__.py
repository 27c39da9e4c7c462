"""A first look at baskets, and a first guess at a threshold."""
