"""Getting the course to a class: copies, demos, homework and marking."""
