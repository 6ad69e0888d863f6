"""Private groups, which follow the dailies together."""
