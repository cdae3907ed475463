"""What each kind of result shows. A module here registers with `blocks_of` or `as_picture`."""
