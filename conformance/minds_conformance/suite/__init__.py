"""A test for every rule that can be seen from outside, one file for each area of requirements.yaml."""
