from entrelinhas.web.essays.selection import Selected as Selected
