"""From the shapes that baskets are stored in to lists of integer codes."""
