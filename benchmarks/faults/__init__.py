"""Bots play on two web processes while one thing at a time breaks. See docs/measurements.md."""
