"""The course's exercises, and a student's copy of it with their progress."""
