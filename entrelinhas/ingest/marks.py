from entrelinhas.ingest.removed import find_marks as find_marks
from entrelinhas.ingest.removed import remember as remember
