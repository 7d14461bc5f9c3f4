"""The coin game "Risk or Safety", also known as Piglet.

Two players race to a target. Heads adds an open point, and the player then banks the open points or tosses again; tails
loses them. Either banking or tails passes the turn.

R. Jehn, "Optimal strategy in the game Risk or Safety", arXiv:2603.01002, 2026.
"""
