"""Category trees: reading, inducing, and mapping labels onto them."""
