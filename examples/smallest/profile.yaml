# Taps "Level 1", or any other level, once. Give it a --target.
version: 1
plugin: ./plugin.ts
