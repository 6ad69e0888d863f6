"""Deals: finding them, the bank, and what moderators do to them."""
