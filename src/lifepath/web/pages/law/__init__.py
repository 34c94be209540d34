"""The Law pages."""
