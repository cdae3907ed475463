"""Views and pictures of repeated games."""
