"""Projects whose open mix is ready for its job-mix formula. The results are the simulated example's."""

from dataclasses import replace

from engine.design.formula import PARTICULARS
from engine.project import Project, submitting
from engine.project.commands import laboratory, submission
from engine.project.lab_mixes import chosen_batch, example_mix


def own_mix(**changes):
    """The example as the user's own mix, on the project's stockpiles."""
    example = example_mix()
    batch = replace(chosen_batch(example), **changes)
    work = replace(Project(), stockpiles=example.stockpiles)
    return laboratory.put_mix(work, replace(example, id="own", name="Route 9 surface", batches=(batch,)))


def crowded():
    """Sixteen stockpiles with the longest names, and every entry filled to its limit."""
    example = example_mix()
    batch = chosen_batch(example)
    used = [pile for pile in example.stockpiles if batch.shares.get(pile.id)]
    originals = [used[number % len(used)] for number in range(16)]
    piles = tuple(
        pile.model_copy(update={"id": str(number), "name": f"{number} {pile.name}, {'Northern Ridge ' * 4}"[:60]})
        for number, pile in enumerate(originals)
    )
    shares = {str(number): batch.shares[pile.id] / originals.count(pile) for number, pile in enumerate(originals)}
    mix = replace(example, id="own", batches=(replace(batch, shares=shares),), stockpiles=piles)
    mix = replace(mix, required_grade="PG 64-22")
    work = laboratory.put_mix(replace(Project(), stockpiles=piles), mix)
    words = "Northern Ridge Quarry and Paving Company, Pit 4 " * 10
    for key in PARTICULARS:
        longest = submission.LONGEST_REMARKS if key == "remarks" else submission.LONGEST_ENTRY
        work = submission.set_particular(work, "own", key, words[:longest])
    for pile in piles:
        work = submission.set_source(work, pile.id, words[: submission.LONGEST_ENTRY])
    for sieve in submitting.formula_of(work).sieves:
        work = submission.set_tolerance(work, "m323", sieve.target.name, "2" if sieve.decimals else "5")
    return submission.set_tolerance(work, "m323", "pb_pct", "0.3")
