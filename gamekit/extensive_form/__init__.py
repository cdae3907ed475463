"""Games in extensive form: trees, search, backward induction and hidden information."""
