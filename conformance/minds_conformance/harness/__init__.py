"""What tests are written with, and what turns their outcomes into a run."""
