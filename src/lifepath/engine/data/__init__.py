"""What is stored and shown. Never compiled: msgspec needs the element types that mypyc erases."""
