"""The SorcerAI tab."""
