"""Readers of the formats that state a booking outright."""
