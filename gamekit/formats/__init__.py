"""Games as typed text and as files."""
