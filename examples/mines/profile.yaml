# Mines, from Simon Tatham's puzzles (Debian: sgt-puzzles).
version: 1
plugin: ./plugin.ts
target: window:Mines
