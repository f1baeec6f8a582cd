from entrelinhas.queries.essays.selection import EVERY_ESSAY as EVERY_ESSAY
