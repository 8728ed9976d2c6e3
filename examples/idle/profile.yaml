# A daily chore in the practice idle game: claim the login reward, then buy a pickaxe if the gold pays for it.
version: 1
target: practice
every: day
steps:
  - tap: Missions
  - scrollUntil: Daily login
  - tap: { text: Claim, sameRowAs: { text: Daily login } }
  - key: back
  - tap: Shop
  - tap: { text: Buy, sameRowAs: { text: Pickaxe } }
    if:
      number: { rightOf: { text: Gold } }
      atLeast: { number: { rightOf: { text: Pickaxe } } }
