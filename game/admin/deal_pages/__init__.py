"""The parts of the admin's pages of deals and games."""
