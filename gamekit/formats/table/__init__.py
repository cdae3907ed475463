"""Reading a normal-form game from a table, however it was typed or pasted."""
