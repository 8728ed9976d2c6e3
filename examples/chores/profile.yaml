# Particle Clicker (github.com/particle-clicker/particle-clicker): hire one more of the permanent staff, if the funds allow.
# Run it with --target browser:<the game's address>.
version: 1
every: day
device:
  browser: { width: 1280, height: 800 }
steps:
  - scrollUntil: &price { text: "JTN #", below: { text: Permanent Staff } }
    in: { text: HR }
  - tap: *price
    if:
      number: { below: { text: Funding } }
      atLeast: { number: { within: *price } }
