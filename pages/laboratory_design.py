"""One mix through the laboratory, from trial blends to the job-mix formula."""

import streamlit as st

from widgets.common import show
from widgets.laboratory_design import balanced, formula, mix_choice, optimum_binder, trial_blends, vma_moves

STEPS = {
    "Trial blends": trial_blends.show,
    "Moving VMA": vma_moves.show,
    "Optimum binder": optimum_binder.show,
    "Balanced design": balanced.show,
    "Job-mix formula": formula.show,
}

with st.sidebar:
    mix_choice.choose()
    mix_choice.criteria()
mix_choice.caveats()
STEPS[show.tabs(list(STEPS), "laboratory")]()
