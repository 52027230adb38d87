"""One game of Jarnac: its rules, its sheet, the dictionary, the referee's rulings and the photo reader."""
