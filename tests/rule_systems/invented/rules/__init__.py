"""The procedure. A wheel compiles this folder."""
