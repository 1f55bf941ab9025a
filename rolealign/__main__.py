"""`python -m rolealign` is the `rolealign` command."""

from rolealign.cli import main

if __name__ == "__main__":
    main()
