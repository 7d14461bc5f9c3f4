"""Battles: the dice, and the Markov chain over army counts."""
