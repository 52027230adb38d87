#!/usr/bin/env python3
from jarnac_site.cli import main

if __name__ == "__main__":
    main()
