"""The named datasets: which files they are made of, where those are, and how to get them."""

from rolealign.datasets.dataset import Dataset, locate
from rolealign.datasets.downloads import Fetched, fetch
from rolealign.datasets.resources import NAMES, cache_folder

__all__ = ["NAMES", "Dataset", "Fetched", "cache_folder", "fetch", "locate"]
