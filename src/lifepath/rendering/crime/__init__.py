"""A criminal record, and the papers made from one."""
