#!/usr/bin/env python3
"""Runs the benchmark with a pixweld program that is already built. See --help."""

import sys

from benchmark.cli import main

if __name__ == "__main__":
    sys.exit(main())
