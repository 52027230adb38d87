"""The API's calls for a tournament's tables, its workbook and its .jarnac file."""
