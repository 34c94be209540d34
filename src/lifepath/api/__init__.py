"""The public API, one module for each job. `lifepath` re-exports it."""
