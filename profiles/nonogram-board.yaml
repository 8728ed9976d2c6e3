# The one board that is on screen now, in any game. It finds out how the game takes its marks.
version: 1
plugin: nonogram
machine: board
target: window:BlueStacks App Player
# options:
#   controls: touch   # in place of finding out: switch, touch or buttons
