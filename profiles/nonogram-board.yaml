# The one board that is on screen now.
version: 1
plugin: nonogram
machine: board
target: window:BlueStacks App Player
# options:
#   controls: touch   # for an app with no fill/cross switch
