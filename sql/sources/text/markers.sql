{% from "macros/common.sql" import literals %}
select distinct field, value from {{ values | nest }} as field_values where value in ({{ literals(markers) }}) order by value, field
