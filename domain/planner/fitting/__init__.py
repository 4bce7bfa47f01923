"""Plans a trip around its confirmed bookings. `around.around` is the way in."""
