"""Reading what students type. Where more than one reading fits, the answer is refused."""
