# 2048 (github.com/gabrielecirulli/2048), up to a 1024 tile. Run it with --target browser:<the game's address>.
version: 1
plugin: ./plugin.ts
device:
  browser: { width: 600, height: 900 }
