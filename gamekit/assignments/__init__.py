"""Setting and marking homework: `assigning` and `grading` are the two ways in."""
