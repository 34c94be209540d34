"""Rules for use with the Cepheus Engine. OPEN-GAME-LICENSE.txt says what is open content."""
