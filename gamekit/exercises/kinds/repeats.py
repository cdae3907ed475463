"""Public kinds of question about repeated games and learning."""

from gamekit.exercises.kinds.experiments import deviation_gain
from gamekit.exercises.kinds.futures import (
    best_total,
    discounted_total,
    least_patience,
    patient_enough,
)

__all__ = ["best_total", "deviation_gain", "discounted_total", "least_patience", "patient_enough"]
