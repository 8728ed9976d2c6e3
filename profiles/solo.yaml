# The grid on screen in Solo, from Simon Tatham's puzzles (Debian: sgt-puzzles).
version: 1
plugin: sudoku
machine: grid
target: window:Solo
options:
  entry: keys
