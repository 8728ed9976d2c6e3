# What any routine for Tiny Mine needs. A game in another language changes only these words.
vars:
  missions: Missions
  shop: Shop
  claim: Claim
  buy: Buy
  gold: Gold
flows:
  home:
    - key: back
      if: { not: Tiny Mine }
  open:
    - flow: home
    - tap: ${tab}
  buy:
    - { flow: open, with: { tab: "${shop}" } }
    - read:
        funds: { rightOf: { text: "${gold}" } }
    - tap: { text: "${buy}", sameRowAs: { text: "${item}" } }
      if: { number: { rightOf: { text: "${gold}" } }, atLeast: "${least}" }
      else:
        - log: Only ${funds} gold, so no ${item} today.
