"""The procedures, with their inputs and outputs."""
