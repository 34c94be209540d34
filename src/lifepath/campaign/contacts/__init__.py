"""Who knows whom: links, the people cast for a sheet's contacts, and notes that join them."""
