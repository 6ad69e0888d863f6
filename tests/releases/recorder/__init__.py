"""Makes a release's fixtures by using the released code itself. See `scripts/record-release`."""
