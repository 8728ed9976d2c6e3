# Every level of the events on Nonogram.com's home screen.
version: 1
plugin: nonogram
machine: event
target: window:BlueStacks App Player
device:
  adb: { app: com.easybrain.nonogram }
# options:
#   event: Nonogram Adventure   # only this one
