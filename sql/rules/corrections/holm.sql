{% from "rules/corrections/running.sql" import corrected %}
-- Holm's correction: each p-value times the tests from its place on, and never less than an earlier one.
{{ corrected(tables, ranked, "(tests - (last_place - ties)) * p_value", "max", "greatest", "asc") }}
