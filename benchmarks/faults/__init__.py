"""Bots play on two web processes while things break. See docs/measurements.md."""
