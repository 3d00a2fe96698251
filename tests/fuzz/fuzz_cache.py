"""Compare cached runs with clean ones after random edits: `python tests/fuzz/fuzz_cache.py 1 100`.

The arguments are the first and last seed. Add a seed that fails to tests/project/test_cache.py.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.random_edits import Workshop

EDITS_FOR_EACH_SEED = 25

if __name__ == "__main__":
    first, last = map(int, sys.argv[1:])
    counts: Counter[str] = Counter()
    for seed in range(first, last + 1):
        print(f"Seed {seed}", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            workshop = Workshop(Path(folder).resolve(), seed)
            workshop.edit_and_compare(EDITS_FOR_EACH_SEED)
            counts += workshop.counts
    print(f"No difference in {(last - first + 1) * EDITS_FOR_EACH_SEED:,} edits: {dict(counts)}")
