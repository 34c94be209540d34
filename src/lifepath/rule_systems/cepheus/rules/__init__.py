"""The rules of a Cepheus life. These are compiled."""
