# A morning's work in Nonogram.com: today's daily, then the events, then levels until the hour is up.
version: 1
plugin: nonogram
machine: all
minutes: 60
target: window:BlueStacks App Player
device:
  adb: { app: com.easybrain.nonogram }
