"""Games against the computer, to learn with. They are nobody's: whoever has a game's address may play it."""
