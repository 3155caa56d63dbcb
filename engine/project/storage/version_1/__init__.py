"""From format version 1 to 2. It works on the stored data alone, so it does not move with the engine's classes.

In version 1 a thing was known by its name, tables and files were inside the JSON, the brief held the stockpiles and
a copy of its specification, and the bin held earlier states of the work in hand as well as deleted items.
"""
