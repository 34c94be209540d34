"""Loading and checking the printed tables, and the packs that are laid over them."""
