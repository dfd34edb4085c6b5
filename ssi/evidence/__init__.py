"""The evidence that `combined` weighs, one kind to a module."""
