"""From birth to mustering out (Ken Bearden, "Expanding and Integrating Character Generation")."""
