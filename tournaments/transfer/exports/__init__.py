"""What leaves the site: tables, workbooks and words for the press."""
