# Nonogram.com's levels without end, challenges included. Stop it with --count, "minutes" or Ctrl+C.
version: 1
plugin: nonogram
machine: levels
target: window:BlueStacks App Player
device:
  adb: { app: com.easybrain.nonogram }
