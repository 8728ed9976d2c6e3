# The smallest bot, on a kind of target of our own. Give it --target slides:<folder>.
version: 1
plugin: ../smallest/plugin.ts
device:
  kinds: [./slides.ts]
