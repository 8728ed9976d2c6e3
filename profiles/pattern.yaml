# The board on screen in Pattern, from Simon Tatham's puzzles (Debian: sgt-puzzles).
version: 1
plugin: nonogram
machine: board
target: window:Pattern
options:
  controls: buttons # the left button fills, the right one marks a cell empty
