"""Runs the suite under pytest and turns its tests into a result for each rule."""
