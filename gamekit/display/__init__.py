"""Text, HTML, LaTeX and pictures of games and results."""
