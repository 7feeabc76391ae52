"""From IDX files, CSV files, folders and archives to examples. Nothing here prints.

A path becomes piles of labelled pictures (`sources`, with a reader for each format). Their labels
become `classes`, `splits` parts them, and only then are those in use decoded (`examples`).
`copies` and `scoring` keep whatever was trained on out of a score.
"""

from lessonkit.datasets.found import Found
from lessonkit.datasets.loaders import ALL, EXAMPLES, for_testing, for_training
from lessonkit.datasets.splits import sample
from lessonkit.datasets.tables import table_of_numbers

__all__ = ["ALL", "EXAMPLES", "Found", "for_testing", "for_training", "sample", "table_of_numbers"]
