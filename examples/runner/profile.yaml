# T-Rex Runner (github.com/wayou/t-rex-runner), up to 700 points. Run it with --target browser:<the game's address>.
version: 1
plugin: ./plugin.ts
device:
  browser: { width: 800, height: 400 }
