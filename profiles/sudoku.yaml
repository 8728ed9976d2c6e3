# Sudoku, game after game. It finds out how the game takes its digits. Open the game first.
version: 1
plugin: sudoku
machine: games # or "grid", for only the one on screen
target: adb
# options:
#   entry: keys   # in place of finding out: pad, keys, picker or digit-first
#   labels: { difficulty: Hard }
