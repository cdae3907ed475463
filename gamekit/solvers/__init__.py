"""One algorithm a module. Each returns a frozen result with its steps."""
