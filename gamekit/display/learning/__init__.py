"""Views and pictures of learning."""
