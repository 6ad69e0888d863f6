"""The statistics that moderators watch."""
