"""Imports: an entry list (`player_imports`), results (`result_imports`), a tournament (`tournament_files`).

`file_problems` and `file_remarks` are about spreadsheets, and the other `file_` modules about a `.jarnac`.
"""
