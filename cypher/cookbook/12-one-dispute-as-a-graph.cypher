// What does one dispute look like: its sentence, its answers, its decision and their senses?
MATCH path = (:SsiSentence)-[:HAS_TOKEN]->(:SsiToken {id: 's1.t2'})<--()-[:HAS_SENSE]->()-[:IN_SYNSET]->()
RETURN path
