version: 1
capacity: 2
tubes: [[red, blue], [blue, red], []]
