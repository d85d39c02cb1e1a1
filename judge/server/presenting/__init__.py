"""The presentation round's pages."""
