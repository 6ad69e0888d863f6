#!/usr/bin/env python3
from spidersite.console import main

if __name__ == "__main__":
    main()
