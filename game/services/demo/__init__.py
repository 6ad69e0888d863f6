"""A demonstration site, played by bots."""
