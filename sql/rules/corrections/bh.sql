{% from "rules/corrections/running.sql" import corrected %}
-- Benjamini and Hochberg's correction: each p-value times the tests over its place, and never more than a later one.
{{ corrected(tables, ranked, "tests / last_place * p_value", "min", "least", "desc") }}
