// How often is each annotator overruled?
MATCH (annotation:SsiAnnotation)-[:ANNOTATES]->()<-[:DECIDES]-(decision:SsiDecision)
WHERE decision.status IN ['adjudicated', 'accepted', 'reviewed'] AND annotation.senses <> []
RETURN annotation.annotator AS annotator, count(*) AS disputes,
  count(CASE WHEN none(key IN annotation.senses WHERE key IN decision.senses) THEN 1 END) AS overruled
ORDER BY overruled DESC
