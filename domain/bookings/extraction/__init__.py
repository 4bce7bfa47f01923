"""From a document to the bookings that it holds. docs/reading-documents.md describes the readers."""
