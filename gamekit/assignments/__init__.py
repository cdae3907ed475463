"""Setting and marking homework: `assign.main` and `grade.main` are the two ways in."""
