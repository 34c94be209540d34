"""Lifepath plays a Traveller character's life, and shows every die."""

__version__ = "0.1.0"


def is_compiled() -> bool:
    """Whether the rules are running as compiled code."""
    from lifepath.engine.life import stream_key

    return not hasattr(stream_key, "__code__")
