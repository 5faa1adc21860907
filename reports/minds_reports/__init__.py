"""The stored results of a run, its verdict, and every report that is made from them."""
