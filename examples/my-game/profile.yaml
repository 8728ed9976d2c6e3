version: 1
plugin: ./plugin.ts
target: practice # for the real game, paste a line from "npx tapwright targets"
count: 3
device:
  practice: { surprises: false }
