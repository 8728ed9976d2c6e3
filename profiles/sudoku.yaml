# Game after game in an app like Sudoku.com: a tap on the cell, then on the number pad. Open the app first.
version: 1
plugin: sudoku
machine: games # or "grid", for only the one on screen
target: adb
# options:
#   labels: { difficulty: Hard }
