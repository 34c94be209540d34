"""What the law remembers: warrants, detentions, sentences and the referee's overrides."""
