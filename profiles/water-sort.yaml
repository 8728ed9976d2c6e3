# Water sort, level after level, on a phone or emulator. Open the game first.
version: 1
plugin: water-sort
machine: levels
target: adb
# options:
#   restartAt: [0.91, 0.09]   # where the restart button is, for levels with hidden layers
#   balls: true               # in place of finding out whether a move takes one ball
