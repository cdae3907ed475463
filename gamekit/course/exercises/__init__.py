"""The course's own exercises: a module for each lesson, which registers them by name."""
