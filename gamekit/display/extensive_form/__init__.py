"""Views and pictures of extensive-form games."""
