"""Formulas as textbooks write them, each with its inputs and its column of the truth table."""

TEXTBOOK = [
    ("A·B' + C", "ABC", "01011101"),
    ("(p -> q) & r", "pqr", "01010001"),
    ("(x nand y) nand z", "xyz", "10101011"),
    ("x nand y nand z", "xyz", "10101011"),
    ("a -> b -> c", "abc", "11111101"),
    ("Y = (a xor 1) and b", "ab", "0100"),
    ("XY or Z", "XYZ", "01010111"),
    ("AvB", "AB", "0111"),
    ("a·0 + b", "ab", "0101"),
    ("a + a'", "a", "11"),
    ("1 -> 0", "", "0"),
    ("1", "", "1"),
]
