"""The three selectors of Chen and Bunescu (2022): `lstm`, `coref-bert` and `t5`.

Each runs a model at every slot, on the words around it. `training/selectors` makes the weights.
"""
