# A machine with data of its own, round a built-in one.
version: 1
plugin: ./plugin.ts
target: practice
device:
  practice: { surprises: false }
