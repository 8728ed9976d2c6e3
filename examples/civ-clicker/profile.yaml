# CivClicker (github.com/deathraygames/civ-clicker). Run it with --target browser:<the game's address>.
version: 1
device:
  browser: { width: 1280, height: 800 }
vars: { keep: 1 }
every: day
flows:
  one more:
    - scrollUntil: ${row}
    - tap: { text: "+1", sameRowAs: { text: "${row}" } }
chores:
  workers:
    steps:
      - { flow: one more, with: { row: Woodcutters } }
  trade:
    steps:
      - tap: Trade
      - read:
          gold: { rightOf: { text: Gold } }
      - tap: Buy 5000 Wood
        if: { number: { rightOf: { text: Gold } }, moreThan: "${keep}" }
        else:
          - log: Only ${gold} gold, so no wood today.
  temple:
    every: week
    steps:
      - tap: Buildings
      - { flow: one more, with: { row: Temples } }
