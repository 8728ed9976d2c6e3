# Water sort through a mirrored phone. Start the mirror with: scrcpy --window-title scrcpy
version: 1
plugin: water-sort
machine: levels
target: window:scrcpy
