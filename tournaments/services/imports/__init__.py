"""Imports: an entry list (`player_imports`), results (`result_imports`), a tournament (`tournament_files`).

`file_problems` and `file_remarks` speak of a spreadsheet, and the other `file_` modules of a tournament's file.
"""
