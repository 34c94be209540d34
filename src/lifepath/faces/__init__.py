"""A look, a manner and a motive for anybody. All are project-made."""
