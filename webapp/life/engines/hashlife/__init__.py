"""HashLife, the engine for long jumps and huge patterns.

Begin with `engine`, then `recursion` for the algorithm and `nodes` for its data. `bit_blocks` and
`byte_blocks` are the recursion's base cases.
"""
