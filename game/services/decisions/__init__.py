"""A restore takes back no decision: those made since the backup are made again in it."""
