"""The panel and the controls that every widget is made of."""
