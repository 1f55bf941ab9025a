"""What the analyses share: resampling, folds, F1, verdicts, and the `Result` that each of them returns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# Names for the kinds of array that the analyses pass around.


Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
