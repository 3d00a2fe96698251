"""Exact odds over many inputs at once: sweeps, and rankings over a pack's standard situations."""
