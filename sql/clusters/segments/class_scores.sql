{% from "clusters/segments/classes.sql" import each, scores %}
-- How well each class explains each row: the logarithm of its size times the chances of the row's values.
-- One row: (weight, s1, s2, ...).
with {{ scores(counts, cells, classes) }}

select weight, {{ each(classes, "s#") }} from scores
