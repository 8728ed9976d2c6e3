# Machines one after another: one of our own, one from another plugin, then the first plugin's for two wins.
version: 1
plugin: ../my-game/plugin.ts
target: practice
device:
  practice: { surprises: false }
machines:
  reach the menu:
    menu: { when: { text: "Level #" }, finish: true }
steps:
  - machine: reach the menu
  - plugin: ../smallest/plugin.ts
  - { machine: levels, count: 2 }
