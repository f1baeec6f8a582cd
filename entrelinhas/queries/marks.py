from entrelinhas.queries.essays.marks import StoredMark as StoredMark
