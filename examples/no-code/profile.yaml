# A bot with no code. The plugin is named only for its practice game.
version: 1
plugin: ../my-game/plugin.ts
target: practice
count: 2
device:
  practice: { surprises: false }
states:
  menu: { when: { text: "Level #" }, tap: true }
  playing: { when: { text: Catch me }, tap: true }
  won: { when: { text: Well done }, tap: { text: Continue }, guard: true, complete: true }
