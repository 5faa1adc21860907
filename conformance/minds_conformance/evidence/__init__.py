"""What a report may show of the traffic: redacted exchanges, curl lines, symptoms and shapes."""
