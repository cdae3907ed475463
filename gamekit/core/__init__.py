"""What every topic needs: errors, prose with formulas in it, steps, labels and parsing."""
