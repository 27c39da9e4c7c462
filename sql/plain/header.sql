-- Written by sqlmine: {{ subject }} of up to {{ levels[-1] }} item{{ "s" if levels[-1] > 1 else "" }}, by the Apriori algorithm.
{% if not dialect.compares_exactly(source.keys + source.by + [source.item]) %}
-- Text is compared by its column's collation, which should tell upper from lower case.
{% endif %}
{% if dialect.join == "full join" %}
-- A full join with num_nulls(...) = 0 is an inner join that PostgreSQL cannot plan as a slow nested loop.
{% elif dialect.join == "cross join" %}
-- A cross join with a condition is an inner join that SQLite takes in the order written.
{% endif %}
with
