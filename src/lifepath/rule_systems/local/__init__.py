"""What exists on a world, so that the automatic player of any system can lean toward it."""
