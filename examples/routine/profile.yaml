# A whole day in the practice idle game.
version: 1
target: practice
include: [common.yaml]
vars: { keep: 500 }
home: home
every: day
chores:
  reward:
    steps:
      - { flow: open, with: { tab: "${missions}" } }
      - scrollUntil: Daily login
      - tap: { text: "${claim}", sameRowAs: { text: Daily login } }
  lantern:
    steps:
      - { flow: buy, with: { item: Lantern, least: "${keep}" } }
  pickaxe:
    every: week
    steps:
      - { flow: buy, with: { item: Pickaxe, least: 600 } }
  count:
    every: 30 minutes
    steps:
      - flow: home
      - read:
          funds: { rightOf: { text: "${gold}" } }
      - log: The mine has ${funds} gold.
