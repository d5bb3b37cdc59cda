"""SorcerAI: gems, Cauldrons, the Spell and the bots."""
