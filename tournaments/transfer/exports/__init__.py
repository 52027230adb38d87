"""What a tournament exports: its tables, its workbook and the organisers' private list."""
