"""What a file may hold, and what decoding it may cost."""

# With its form, it fits in one request to the site.
MAX_BYTES = 24 * 1024 * 1024
MAX_PAGES = 100
# A JPEG is decoded at a fraction of its size, and the other formats whole. A4 at 400 dpi has 15.5 million.
MAX_JPEG_PIXELS = 65_000_000
MAX_PIXELS = 16_000_000
# The images of a PDF's page together. A4 at 600 dpi has 35 million.
MAX_PDF_PAGE_PIXELS = 40_000_000

# The decoder is stopped past these. Seconds are the processor's, and each megabyte of the file adds some.
MEGABYTES_OF_MEMORY, MORE_MEMORY_A_MEGABYTE = 400, 15
SECONDS_A_PAGE, MORE_SECONDS_A_PAGE_A_MEGABYTE = 4, 1
SECONDS_A_FILE, MORE_SECONDS_A_FILE_A_MEGABYTE = 15, 10

# A page is shrunk to this. A sheet that fills two thirds of it still has 5 pixels a millimetre.
LONGEST_SIDE = 2400
