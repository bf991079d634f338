"""Defence of the Reich: Ian Clarence's aircraft and special rules for a chit-drawing game of 1943 to 1945."""
