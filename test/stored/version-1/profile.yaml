version: 1
plugin: nonogram
target: [adb, "practice:2"]
count: 3
minutes: 10
options: { from: 2026-01, stepMs: 20, labels: { play: Jugar } }
device: { adb: { app: com.example.game }, browser: { touch: true } }
interrupts:
  - { when: { text: Rate us }, tap: { text: Not now } }
machines:
  leave:
    menu: { when: { colour: "#3a78dc" }, key: back, finish: true }
steps:
  - { machine: daily, count: 1 }
  - { machine: leave, repeat: 2 }
