"""Reading a number, a formula or a condition from a user's text, without running it."""
