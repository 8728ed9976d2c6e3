# Nonogram.com's daily challenges, from the newest open day back to the oldest month.
version: 1
plugin: nonogram
machine: daily
target: window:BlueStacks App Player
device:
  adb: { app: com.easybrain.nonogram }
# count: 10           # stop after ten boards
# minutes: 90         # or after an hour and a half
# options:
#   from: 2026-01     # go no further back
#   labels: { play: Jugar }
