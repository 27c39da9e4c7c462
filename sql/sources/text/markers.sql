{% from "macros/common.sql" import literals %}
select distinct field, value from {{ values }} where value in ({{ literals(markers) }}) order by value, field
