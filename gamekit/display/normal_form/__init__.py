"""Views and pictures of normal-form games."""
