"""The engine with a byte for each cell, for more states, longer ranges and twisted edges.

Begin with `grid`. `rule_kernels` applies the rules, and `alternating` adapts those with B0.
"""
