"""The local web page, over the same API and campaign file as the command line."""
