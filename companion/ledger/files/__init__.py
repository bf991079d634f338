"""Results files, read as people save them and written so that a spreadsheet opens them safely."""
