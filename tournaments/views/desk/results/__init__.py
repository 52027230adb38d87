"""The desk's pages for results: typing a sheet, the referee's queue, rulings and word lists."""
