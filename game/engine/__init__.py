"""The rules of Spider as frozen values and pure functions. Standard library only."""
