"""Backing the database up, and putting a backup in its place."""
