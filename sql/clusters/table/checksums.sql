{% from "macros/common.sql" import mark_of %}
{% from "sources/weight.sql" import rows_in_group %}
-- The number of rows and a checksum of their values, as they were coded and as they were counted.
select
    {{ rows_in_group(carried) }} is distinct from {{ total }}
    or sum({{ "weight * " if carried else "" }}(
        cast(0 as bigint)
{% for column in columns %}
        + {{ mark_of(column) }}
{% endfor %}
    )) <> (select sum(frequency * ({{ mark_of("value") }})) from {{ domains }}) as changed
from {{ tuples }}
