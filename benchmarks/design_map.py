"""The processor time of the design map, from the designs to the chart's JSON.

python -m benchmarks.design_map
"""

import statistics
import time

from engine.design import slices
from engine.design.brief import example_brief
from engine.design.candidate import Candidate
from engine.design.design_map import map_around, measures_of, usual_measures
from engine.design.designs import Designs
from engine.design.search.goals import design
from engine.learning.files.model_file import shipped_model
from engine.output.figures.map_figure import design_map

REPEATS = 9


def draw(found: Designs) -> int:
    """Everything that the page works out for the map of the first design. Returns the number of mixes on it."""
    mixes = {name: Candidate.of_design(found, name) for name in found.table["mix_id"]}
    centre = next(iter(mixes.values()))
    across, up = slices.usual_axes(centre)
    drawn = map_around(centre, (across, up), others=mixes.values())
    measures = usual_measures(measures_of(centre))
    design_map(drawn, measures, drawn.marks(mixes), (centre[across], centre[up]), "SI").to_json()
    return len(drawn.cases)


def main() -> None:
    plant = example_brief()
    target = {"temperature_c": 20, "frequency_hz": 10, "min_mpa": 3000}
    free = plant.changed(stockpiles=[], goal="target", targets=[target])
    for name, brief in (("Eight stockpiles", plant), ("A free gradation", free)):
        found = design(brief, shipped_model())
        seconds = []
        for _ in range(REPEATS):
            start = time.process_time()
            count = draw(found)
            seconds.append(time.process_time() - start)
        print(f"{name}: {count:,} mixes, median {statistics.median(seconds):.3f} s, slowest {max(seconds):.3f} s")


if __name__ == "__main__":
    main()
