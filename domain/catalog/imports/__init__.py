"""Adding places from other sources. `places.import_places` and `confirming.confirm_sites` are the use cases."""
