# The same bot, with its input service replaced.
version: 1
plugin: ../my-game/plugin.ts
target: practice
count: 1
device:
  practice: { surprises: false }
services:
  input: ./long-taps.ts
