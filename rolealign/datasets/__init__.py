"""The named datasets: which files they are made of, where those are, and how to get them."""

from rolealign.datasets.folders import cache_folder
from rolealign.datasets.locating import Dataset, locate
from rolealign.datasets.registry import NAMES

__all__ = ["NAMES", "Dataset", "cache_folder", "locate"]
